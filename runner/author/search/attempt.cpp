#include "runner/author/search/attempt.hpp"

#include <algorithm>

#include "runner/explain/investigate.hpp"
#include "runner/judge/evidence/gather.hpp"
#include "runner/model/description.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

OpenTest test_of(const StressTarget& target, const TestCase& settings, std::string_view input,
                 const std::optional<std::string>& answer) {
  return {
      settings, sealed_file(input),
      answer || (target.checks_output && judges_alone(target.problem.task)) ? sealed_file(answer.value_or("")) : Fd()};
}

}  // namespace

StressTarget StressTarget::with_tool_time(Seconds time) const {
  return {runtime,   problem,       solution, {times.solution, std::min(problem.task.limits.tool_time, time)},
          witnesses, checks_output, watch};
}

ProblemExecutor with_hasty_reference(ProblemExecutor executor, Seconds at_least) {
  const Limits& limits = executor.task.limits;
  executor.times.tool = std::min(limits.tool_time, std::max({2 * limits.time.value(), Seconds(1), at_least}));
  return executor;
}

bool judges_alone(const Task& task) {
  return has_checker(task) ? needs_no_answer(task) : runner_of(task).is_interactive;
}

Attempt attempt(Box& box, const StressTarget& target, std::string input, std::optional<std::string> answer) {
  const TestCase settings = stand_in_test(target.problem);
  const OpenTest test = test_of(target, settings, input, answer);
  TestRun run = again_if_in_doubt(
      box, [&] { return run_test(target.in(box), test, target.solution); }, std::mem_fn(&TestRun::failed_in_doubt));
  const bool is_shown = run.result.verdict != Verdict::AC && run.output;
  return {std::move(input), std::move(answer), is_shown ? read_start(run.output.get(), kib(64)) : "",
          std::move(run.result), std::move(run.outcome)};
}

std::string exchange_in(const StressTarget& target, const Attempt& failure) {
  const TestCase settings = stand_in_test(target.problem);
  return overhear_exchange(target.in(target.runtime.sandbox.box()),
                           test_of(target, settings, failure.input, failure.answer), target.solution,
                           failure.result.verdict);
}

std::optional<Cause> cause_of(const StressTarget& target, const Attempt& failure) {
  const TestCase settings = stand_in_test(target.problem);
  const OpenTest test = test_of(target, settings, failure.input, failure.answer);
  return investigate(target.in(target.runtime.sandbox.box()), test, target.solution, failure.result.verdict);
}

}  // namespace gavel
