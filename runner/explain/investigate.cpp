#include "runner/explain/investigate.hpp"

#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/steps.hpp"

namespace gavel {
namespace {

constexpr std::size_t kCodeColumns = 160;

using Step = std::optional<Finding> (*)(Inquiry&);

// The first tested cause, or else the first observation.
std::optional<Finding> best_finding(Inquiry& inquiry, std::initializer_list<Step> steps) {
  std::optional<Finding> observation;
  for (const Step step : steps) {
    std::optional<Finding> found = step(inquiry);
    if (found && found->is_tested) return found;
    if (!observation) observation = std::move(found);
  }
  return observation;
}

std::optional<Finding> find_c_mistake(Inquiry& inquiry) {
  if (!inquiry.is_c_or_cpp()) return std::nullopt;
  return best_finding(inquiry, {find_unfit_format, find_warned_format, find_missing_return, find_unset_memory,
                                find_small_array, find_small_int, find_fault});
}

std::optional<Finding> explain_verdict(Inquiry& inquiry) {
  if (inquiry.verdict == Verdict::TLE || inquiry.verdict == Verdict::OLE)
    return best_finding(inquiry, {ask_sampler, find_c_mistake, find_java_mistake});
  inquiry.plain = inquiry.run(inquiry.solution.program, inquiry.test);
  const Verdict again = inquiry.plain->result.verdict;
  if (again == Verdict::JE) throw JudgeError(inquiry.plain->result.message);
  if (again == Verdict::AC && inquiry.executor.task.sanitizes && inquiry.is_c_or_cpp())
    return best_finding(inquiry, {find_hidden_fault, find_unset_memory});
  if (again != inquiry.verdict) {
    return observed({"unrepeatable", again == Verdict::AC ? "it passed this test when it was run again"
                                                          : "it failed in another way when it was run again"});
  }
  if (inquiry.verdict == Verdict::MLE) return best_finding(inquiry, {find_exception, ask_sampler});
  if (inquiry.verdict == Verdict::WA)
    return best_finding(inquiry, {find_near_miss, find_c_mistake, find_java_mistake, find_refused_call});
  return best_finding(
      inquiry, {find_bad_exit, find_c_mistake, find_java_mistake, find_exception, ask_sampler, find_refused_call});
}

Cause to_cause(const Inquiry& inquiry, const Finding& found) {
  Cause cause{.kind = found.kind,
              .text = found.text,
              .public_text = found.public_text.empty() ? found.text : found.public_text,
              .basis = found.is_tested ? Cause::Basis::tested : Cause::Basis::observed};
  if (!found.place) return cause;
  // A program can print any trace, and a number past its last line would carry a value of the test.
  const std::vector<std::string_view> lines = split_lines(inquiry.sources.at(found.place->file));
  if (found.place->line == 0 || found.place->line > lines.size()) return cause;
  cause.file = inquiry.variants.source().real_names[found.place->file];
  cause.line = found.place->line;
  cause.code = excerpt(replace_all(trim(lines[cause.line - 1]), "\t", " "), kCodeColumns);
  return cause;
}

}  // namespace

Cause unfinished_cause(const std::exception& why) {
  log_debug(std::string("no cause yet: ") + why.what());
  const std::string text = "gavel did not finish looking for a cause";
  return {.kind = "unfinished", .text = text, .public_text = text, .basis = Cause::Basis::unfinished};
}

std::optional<Cause> investigate(const Executor& executor, const OpenTest& test, const Solution& solution,
                                 Verdict verdict) try {
  if (!solution.variants) return std::nullopt;
  if (!solution.program) throw JudgeError("it could not be built again");
  Inquiry inquiry(executor, test, solution, verdict);
  const std::optional<Finding> found = explain_verdict(inquiry);
  return found ? std::optional(to_cause(inquiry, *found)) : std::nullopt;
} catch (const std::runtime_error& error) {
  return unfinished_cause(error);
}

}  // namespace gavel
