#pragma once

#include "runner/judge/execute/executor.hpp"
#include "runner/model/rules/score.hpp"

namespace gavel {

// Asks the package's own grader for a group's result. Throws a JudgeError if it fails.
Tally run_grader(const Executor& executor, const Group& group, const std::vector<Tally>& members);

}  // namespace gavel
