#pragma once

#include "runner/judge/execute/task_type.hpp"
#include "runner/model/cause.hpp"

namespace gavel {

struct Investigation {
  std::optional<Cause> cause;
  bool finished = true;  // else its time ran out, or the machine was in trouble, and another try may find more
};

// Builds and runs a solution that has failed a test in other ways, to find out why. It starts nothing after 30 s, and
// only an interrupt gets out of it. The solution must come from solution_of().
Investigation investigate(const Executor& executor, const OpenTest& test, const Solution& solution, Verdict verdict);

}  // namespace gavel
