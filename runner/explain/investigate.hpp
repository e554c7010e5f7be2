#pragma once

#include "runner/judge/execute/task_type.hpp"
#include "runner/model/cause.hpp"

namespace gavel {

// Builds and runs a solution that has failed a test in other ways, to find out why. Only an interrupt gets out of it.
// The solution must come from solution_of().
std::optional<Cause> investigate(const Executor& executor, const OpenTest& test, const Solution& solution,
                                 Verdict verdict);

// What is given where the machine was in trouble, or the time ran out.
Cause unfinished_cause(const std::exception& why);

}  // namespace gavel
