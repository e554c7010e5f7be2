#pragma once

#include <functional>

#include "runner/model/results.hpp"

// Where a hand-in holds several programs that could be meant for one problem, the tests tell which is.
namespace gavel {

// Grades these. A trial runs every test, and explains nothing.
using GradeSome = std::function<std::vector<SubmissionResult>(const std::vector<Submission>&, bool is_trial)>;

// A program that passes no test is no solution. Of the others, those with the likeliest names count if they earn the
// same. If they do not, or a less likely one does plainly better, the result becomes a JE that names them. A
// program is its own rival with later files that it does not name: if they change its score, it uses them.
void settle_rivals(Results& results, const GradeSome& grade);

}  // namespace gavel
