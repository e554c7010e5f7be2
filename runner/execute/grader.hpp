#pragma once

#include "runner/execute/tools.hpp"
#include "runner/rules/score.hpp"

namespace gavel {

// Asks the package's own grader for a group's result. Throws a JudgeError if it fails.
Tally run_grader(Box& box, Tools& tools, const Problem& problem, const Group& group, const std::vector<Tally>& members);

}  // namespace gavel
