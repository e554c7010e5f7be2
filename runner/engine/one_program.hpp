#pragma once

#include "runner/engine/grade_request.hpp"

// What `grade` does for a contestant, who runs one program again and again.
namespace gavel {

// Whether the request is `gavel grade PROGRAM`, in which the program stands for the tests beside it.
bool names_only_program(const GradeRequest& request);

// Those tests, if the request asks for them: in that way, or by naming the program's folder where only an editor's file
// holds tests. Otherwise the problems that its source names.
std::vector<Problem> load_problems_to_grade(const GradeRequest& request);

// Where the tests are the user's own, all are run and shown, also those that have no answer.
void suit_own_tests(Problem& problem, ProblemRequest& asked, const GradeRequest& request);

// Precompiles the headers that this grading had to do without, if it is not the first in the program's folder.
void prepare_for_next_edit(const Engine& engine, const Submission& submission);

}  // namespace gavel
