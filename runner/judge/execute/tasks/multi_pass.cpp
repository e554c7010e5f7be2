// The solution runs again for as long as the checker or interactor leaves an input for another pass.

#include <fmt/core.h>

#include <algorithm>

#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

// Each pass is a run of the task type `Pass`.
template <const TaskRunner& Pass>
TestRun run_passes(const Executor& executor, const OpenTest& first, const Solution& solution,
                   const fs::path& /*feedback*/) {
  const TempFolder feedback;
  const fs::path next_file = feedback.path() / "nextpass.in";
  std::optional<OpenTest> later;
  TestRun run;
  for (int pass = 1;; ++pass) {
    const TestRun before = std::exchange(run, Pass.run(executor, later ? *later : first, solution, feedback.path()));
    run.outcome.cpu = std::max(run.outcome.cpu, before.outcome.cpu);
    run.outcome.wall = std::max(run.outcome.wall, before.outcome.wall);
    run.outcome.memory = std::max(run.outcome.memory, before.outcome.memory);
    run.doubtful |= before.doubtful;

    CheckResult& result = run.result;
    if (is_file(next_file) && result.verdict == Verdict::WA) {
      result = {{Verdict::JE, "the checker rejected the output, and yet asked for another pass"}};
    } else if (is_file(next_file) && result.verdict == Verdict::AC && pass == passes_of(executor.task)) {
      result = {{Verdict::JE, fmt::format("the checker asked for more than {} passes", pass)}};
    }
    if (result.verdict != Verdict::AC) result.message = fmt::format("pass {}: {}", pass, result.message);
    if (result.verdict != Verdict::AC || !is_file(next_file)) return run;
    later.emplace(OpenTest{first.settings, open_file(next_file), first.answer ? duplicate(first.answer.get()) : Fd()});
    fs::remove(next_file);
  }
}

}  // namespace

const TaskRunner kMultiPassTask{.phrase = "a multi-pass", .has_passes = true, .run = run_passes<kBatchTask>};

const TaskRunner kInteractiveMultiPassTask{.phrase = "an interactive",
                                           .group_size = 2,
                                           .is_interactive = true,
                                           .has_passes = true,
                                           .run = run_passes<kInteractiveTask>};

}  // namespace gavel
