#pragma once

#include "runner/judge/execute/tools.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gavel {

// Other time limits than the problem's own, for runs that only probe a program.
struct TimeLimits {
  std::optional<Seconds> solution;
  std::optional<Seconds> tool;
};

// What it takes to run programs for one problem, on one thread. It is cheap to make and to copy.
struct Executor {
  Box& box;
  Tools& tools;
  const Task& task;
  TimeLimits times{};
  std::function<void(const fs::path&)> give_checker_files{};  // into its working directory
  bool records_exchange = false;                              // with an interactor, which slows both

  Seconds tool_time() const { return times.tool.value_or(task.limits.tool_time); }
};

}  // namespace gavel
