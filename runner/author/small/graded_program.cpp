#include "runner/author/small/graded_program.hpp"

#include <algorithm>

#include "runner/judge/execute/variants.hpp"

namespace gavel {
namespace {

// A program may take its time over a table or an import, whatever the input is.
Seconds hasty_limit_for(const SubmissionResult& result, const Task& task) {
  std::optional<Seconds> least;
  for (const TestResult& test : result.tests) {
    if (!is_at_limit(test.verdict)) least = std::min(least.value_or(test.cpu), test.cpu);
  }
  return std::min(task.limits.time.value(), std::max(3 * least.value_or(Seconds()), Seconds(0.05)));
}

}  // namespace

bool is_at_limit(Verdict verdict) {
  return verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE;
}

GradedProgram::GradedProgram(GradingContext& context, const Task& task, const SubmissionResult& result)
    : tools_(context.tools),
      task_(task),
      source_(solution_source(task, result.submission, tools_.builder().languages())),
      sanitizes_(task.sanitizes && result.verdict == Verdict::RTE),
      has_met_limit_(std::ranges::any_of(result.tests, is_at_limit, &TestResult::verdict)),
      hasty_limit_(hasty_limit_for(result, task)),
      key_(context.keys.value().program(task, source_) + (sanitizes_ ? " sanitized" : "")) {}

Solution GradedProgram::solution(Box& box) {
  const std::lock_guard lock(mutex_);
  if (solution_.program) return solution_;
  const Build build = build_solution({box, tools_, task_}, source_);
  if (!build.program) throw JudgeError("it does not compile here: " + build.error);
  return solution_ = sanitizes_ ? solution_of(source_, build.program) : Solution{build.program, source_.profile};
}

void GradedProgram::drop_build() {
  const std::lock_guard lock(mutex_);
  solution_ = {};
}

bool GradedProgram::starts_slowly() const {
  return sanitizes_ || (source_.language != nullptr && source_.language->extra_time > Seconds());
}

bool GradedProgram::is_native() const { return source_.language != nullptr && source_.language->run.size() == 1; }

}  // namespace gavel
