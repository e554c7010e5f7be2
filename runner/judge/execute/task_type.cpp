#include "runner/judge/execute/task_type.hpp"

#include <algorithm>
#include <array>

#include "runner/judge/execute/sanitize.hpp"
#include "runner/model/rules/points.hpp"

namespace gavel {
namespace {

const TaskRunner& runner_for(const Batch&) { return kBatchTask; }
const TaskRunner& runner_for(const OutputOnly&) { return kOutputOnlyTask; }
const TaskRunner& runner_for(const MultiPass&) { return kMultiPassTask; }
const TaskRunner& runner_for(const Interactive& type) {
  return type.passes > 1 ? kInteractiveMultiPassTask : kInteractiveTask;
}
const TaskRunner& runner_for(const Communication&) { return kCommunicationTask; }
const TaskRunner& runner_for(const Suite&) { return kSuiteTask; }

}  // namespace

const TaskRunner& runner_of(const Task& task) {
  return std::visit([](const auto& type) -> const TaskRunner& { return runner_for(type); }, task.type);
}

std::size_t group_size_of(const Task& task) { return runner_of(task).group_size + processes_of(task) - 1; }

TestRun run_test(const Executor& executor, const OpenTest& test, const Solution& solution) {
  TestRun run = runner_of(executor.task).run(executor, test, solution, {});
  if (run.result.verdict == Verdict::AC && executor.task.sanitizes && solution.variants) {
    if (auto undefined = find_undefined_behaviour(executor, test, *solution.variants))
      run.result = {std::move(*undefined)};
  }
  run.score = award_points(executor.task, test.settings, run.result);
  const Language* language = solution.program->language;
  if (run.result.verdict == Verdict::RTE && language != nullptr && language->run.size() > 1 && !solution.leeway) {
    // The interpreter or virtual machine may be what failed.
    executor.tools.builder().require_working(executor.box, *language);
  }
  return run;
}

}  // namespace gavel
