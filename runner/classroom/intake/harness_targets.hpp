#pragma once

#include "runner/classroom/intake/layout.hpp"

namespace gavel {

// Where a problem's harness is the main program, what was handed in for it is the files that define what the harness
// calls. This puts them in place of the programs that were found for such problems.
void find_called_files(const HandIn& hand_in, const Course& course, CandidatesByProblem& by_problem);

}  // namespace gavel
