#include "runner/explain/gather.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/interaction.hpp"
#include "runner/explain/excerpt.hpp"
#include "runner/explain/pictures.hpp"
#include "runner/rules/compare.hpp"

namespace gavel {
namespace {

constexpr Bytes kLongestErrors = kib(2);
constexpr Bytes kLongestDetail = kib(8);
constexpr Bytes kLargestPictures = mib(1);

void add_output(Evidence& evidence, const Trial& trial, const TestRun& run) {
  const int output = run.output.get();
  if (run.checked.verdict == Verdict::WA && trial.problem.checkers.empty()) {
    if (const auto found = compare_output(output, trial.answer, parse_comparison(trial.test.checker_arguments))) {
      evidence.output = excerpt_around(output, found->output_offset, found->output_line);
      evidence.answer = excerpt_around(trial.answer, found->answer_offset, found->answer_line);
      return;
    }
  }
  evidence.output = excerpt_of_start(output);
  if (trial.problem.passes == 1 && size_of(trial.answer).count > 0) evidence.answer = excerpt_of_start(trial.answer);
}

// Judging throws its feedback folder away, which is quicker for the many tests that pass. So it is made once more.
void add_pictures(Evidence& evidence, Box& box, const Trial& trial, const Solution& solution, const TestRun& run) {
  const Problem& problem = trial.problem;
  if (problem.passes > 1 || (problem.checkers.empty() && !problem.interactor && !problem.visualizer)) return;
  const TempFolder feedback;
  const CheckResult again = problem.interactor ? run_interaction(box, trial, solution, feedback.path()).checked
                                               : check_output(box, trial, run.output.get(), feedback.path());
  if (again.verdict != Verdict::WA) return;
  Drawn drawn = draw_pictures(box, trial, run.output.get(), feedback.path(), kLargestPictures);
  evidence.pictures = std::move(drawn.pictures);
  evidence.picture_fault = std::move(drawn.fault);
}

}  // namespace

std::shared_ptr<const Evidence> gather_evidence(Box& box, const Trial& trial, const Solution& solution,
                                                const TestRun& run) {
  std::shared_ptr<Evidence> evidence;
  try {
    evidence = std::make_shared<Evidence>(Evidence{.input = excerpt_of_start(trial.input),
                                                   .errors = both_ends(run.outcome.errors, kLongestErrors),
                                                   .detail = both_ends(run.checked.detail, kLongestDetail)});
    if (run.output) add_output(*evidence, trial, run);
    if (run.checked.verdict == Verdict::WA) add_pictures(*evidence, box, trial, solution, run);
  } catch (const std::runtime_error& error) {
    log_debug(trial.test.name + ": incomplete evidence: " + error.what());
  }
  return evidence;
}

}  // namespace gavel
