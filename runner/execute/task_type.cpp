#include "runner/execute/task_type.hpp"

#include <algorithm>
#include <array>

#include "runner/execute/sanitize.hpp"
#include "runner/rules/points.hpp"

namespace gavel {
namespace {

// In the order of TaskType.
constexpr std::array kTasks{&kBatchTask,      &kInteractiveTask,  &kMultiPassTask, &kInteractiveMultiPassTask,
                            &kOutputOnlyTask, &kCommunicationTask};

}  // namespace

const TaskRunner& task_of(const Problem& problem) { return *kTasks.at(static_cast<std::size_t>(problem.task_type)); }

std::size_t group_size_of(const Problem& problem) { return task_of(problem).group_size + problem.processes - 1; }

bool judges_with(const Problem& problem, Role role) { return std::ranges::count(task_of(problem).programs, role) > 0; }

TestRun run_test(const Executor& executor, const OpenTest& test, const Solution& solution) {
  TestRun run = task_of(executor.problem).run(executor, test, solution, {});
  if (run.result.verdict == Verdict::AC && executor.problem.sanitizes && solution.variants) {
    if (auto undefined = find_undefined_behaviour(executor, test, *solution.variants))
      run.result = {std::move(*undefined)};
  }
  run.score = award_points(executor.problem, test.settings, run.result);
  const Language* language = solution.program->language;
  if (run.result.verdict == Verdict::RTE && language != nullptr && language->run.size() > 1 && !solution.leeway) {
    // The interpreter or virtual machine may be what failed.
    executor.tools.builder().require_working(executor.box, *language);
  }
  return run;
}

}  // namespace gavel
