#include "runner/judge/evidence/gather.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/judge/evidence/excerpt.hpp"
#include "runner/judge/evidence/locate.hpp"
#include "runner/judge/evidence/pictures.hpp"
#include "runner/judge/execute/described.hpp"
#include "runner/model/auto_comparison.hpp"
#include "runner/model/rules/compare.hpp"

namespace gavel {
namespace {

constexpr Bytes kLongestErrors = kib(2);
constexpr Bytes kLongestDetail = kib(8);
constexpr Bytes kLargestPictures = mib(1);

// Returns the line of the answer at which a comparison found the output to differ, or 0.
std::uint64_t add_output(Evidence& evidence, const Executor& executor, const OpenTest& test, const TestRun& run) {
  const int output = run.output.get();
  if (run.wanted_file) {
    const Difference found =
        compare_output(output, run.wanted_file.get(), comparison_for({"auto"}, run.wanted_file.get()))
            .value_or(Difference());
    evidence.output = excerpt_around(output, found.output_offset, found.output_line);
    evidence.answer = excerpt_around(run.wanted_file.get(), found.answer_offset, found.answer_line);
    return 0;
  }
  if (run.result.verdict == Verdict::WA && !has_checker(executor.task)) {
    if (const auto found = compare_output(output, test.answer.get(),
                                          comparison_for(test.settings.checker_arguments, test.answer.get()))) {
      evidence.output = excerpt_around(output, found->output_offset, found->output_line);
      evidence.answer = excerpt_around(test.answer.get(), found->answer_offset, found->answer_line);
      // What follows the whole answer belongs to no case.
      return evidence.answer->mark.empty() && trim(evidence.answer->after).empty() ? 0 : found->answer_line;
    }
  }
  const bool is_described = run.result.verdict == Verdict::WA && is_judged_by_description(executor.task);
  const DescribedResult fault = is_described ? ask_description(executor, test, output) : DescribedResult();
  evidence.output = fault.line > 0 ? excerpt_around(output, fault.offset, fault.line) : excerpt_of_start(output);
  if (!runner_of(executor.task).has_passes && size_of(test.answer.get()).count > 0)
    evidence.answer = excerpt_of_start(test.answer.get());
  return 0;
}

// Judging throws its feedback folder away, which is quicker for the many tests that pass. So it is made once more.
// Returns whether it was.
bool add_pictures(Evidence& evidence, const Executor& executor, const OpenTest& test, const Solution& solution,
                  const TestRun& run, const fs::path& feedback) {
  const Task& task = executor.task;
  const bool can_draw = (!uses_default_comparison(task) && !is_judged_by_description(task)) || task.visualizer;
  const auto repeat = runner_of(task).repeat;
  if (repeat == nullptr || !can_draw) return false;
  if (repeat(executor, test, solution, run, feedback).verdict != Verdict::WA) return false;
  Drawn drawn = draw_pictures(executor, test, run.output.get(), feedback, kLargestPictures);
  evidence.pictures = std::move(drawn.pictures);
  evidence.picture_fault = std::move(drawn.fault);
  return true;
}

void explain_wrong_answer(Evidence& evidence, const Executor& executor, const OpenTest& test, const Solution& solution,
                          const TestRun& run, std::uint64_t answer_line) {
  const TempFolder feedback;
  const bool has_feedback = add_pictures(evidence, executor, test, solution, run, feedback.path());
  locate_failure(evidence, executor.task,
                 {.input = test.input.get(),
                  .output = run.output.get(),
                  .answer = evidence.answer ? test.answer.get() : -1,
                  .answer_line = answer_line,
                  .checker_message = uses_default_comparison(executor.task) ? "" : run.result.message,
                  .feedback = has_feedback ? feedback.path() : fs::path()});
}

}  // namespace

std::string overhear_exchange(Executor executor, const OpenTest& test, const Solution& solution, Verdict verdict) {
  if (!executor.task.is<Interactive>()) return {};
  executor.records_exchange = true;
  TestRun run = run_test(executor, test, solution);
  return run.result.verdict == verdict ? std::move(run.exchange) : "";
}

std::shared_ptr<const Evidence> gather_evidence(const Executor& executor, const OpenTest& test,
                                                const Solution& solution, const TestRun& run) {
  std::shared_ptr<Evidence> evidence;
  try {
    evidence = std::make_shared<Evidence>(Evidence{.input = excerpt_of_start(test.input.get()),
                                                   .errors = both_ends(run.outcome.errors, kLongestErrors),
                                                   .detail = both_ends(run.result.detail, kLongestDetail)});
    const std::uint64_t answer_line = run.output ? add_output(*evidence, executor, test, run) : 0;
    if (run.result.verdict == Verdict::WA && !run.wanted_file)
      explain_wrong_answer(*evidence, executor, test, solution, run, answer_line);
    evidence->exchange = overhear_exchange(executor, test, solution, run.result.verdict);
  } catch (const std::exception& error) {
    log_debug(test.settings.name + ": incomplete evidence: " + error.what());
  }
  return evidence;
}

}  // namespace gavel
