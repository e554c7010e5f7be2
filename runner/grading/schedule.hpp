#pragma once

#include "runner/grading/job.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gavel {

// Judges every submission on its problem, on all of the sandbox's boxes, with a progress bar on a terminal. The
// results are in the submissions' order. Every problem must have a time limit.
Results grade(Sandbox& sandbox, Tools& tools, const std::vector<Problem>& problems,
              const std::vector<Submission>& submissions, const GradeOptions& options);

const Problem& problem_of(const Submission& submission, const std::vector<Problem>& problems);

std::vector<ProblemSummary> summarize(const std::vector<Problem>& problems);

}  // namespace gavel
