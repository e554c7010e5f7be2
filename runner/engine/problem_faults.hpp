#pragma once

#include "runner/engine/assignment.hpp"
#include "runner/judge/cluster/cluster.hpp"

// A fault of the problem must not become the students' verdicts.
namespace gavel {

// Grades the model solutions, and throws an InputError unless each gets full marks.
Results grade_models(const Engine& engine, const Assignment& assignment, std::span<const ReadyProblem> problems,
                     const GradeOptions& options, cluster::Client* cluster);

// A harness that has worked with no program, `models` included, may be what fails. So those that it could have failed
// become JE. Without marks, that takes two of them, or an error that the compiler finds in the harness.
void doubt_harnesses(Results& results, const Results& models, std::span<const ReadyProblem> problems, bool has_marks,
                     const Languages& languages);

}  // namespace gavel
