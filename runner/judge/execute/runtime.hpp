#pragma once

#include "runner/base/progress.hpp"
#include "runner/judge/execute/executor.hpp"
#include "runner/model/problem.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gavel {

// An executor that can also run the programs of a problem's author, such as its reference.
struct ProblemExecutor : Executor {
  ProblemExecutor(Box& in, Tools& built, const Problem& whole, TimeLimits limits = {})
      : Executor{in, built, whole.task, limits}, problem(whole) {}

  const Problem& problem;
};

// What all the threads of one command share.
struct Runtime {
  Sandbox& sandbox;
  Tools& tools;
  Observer& observer;

  const Languages& languages() const { return tools.builder().languages(); }
  // For work on the calling thread, while no other thread has any.
  ProblemExecutor executor(const Problem& problem) const { return {sandbox.box(), tools, problem}; }
  // Calls `work` for each index below `count`, spread over the boxes. An exception stops the rest.
  void for_each(const Problem& problem, std::size_t count,
                const std::function<void(const ProblemExecutor&, std::size_t)>& work) const {
    sandbox.for_each(count, [&](Box& box, std::size_t index) { work({box, tools, problem}, index); });
  }
};

}  // namespace gavel
