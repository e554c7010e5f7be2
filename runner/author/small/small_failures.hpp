#pragma once

#include "runner/judge/execute/runtime.hpp"
#include "runner/judge/grading/job.hpp"

// The pass over finished results that finds, for each rejected program, a tiny input that its author may see. It
// changes no verdict and no score.
namespace gavel {

// Whether any of the results could get one. That takes a reference, a description, and tests that are only an input.
bool may_find_small_failures(const Problem& problem, const std::vector<SubmissionResult>& results);

// For those of the results that are of this problem. The context must have a store. Whatever goes wrong is a warning.
void add_small_failures(const Runtime& runtime, GradingContext& context, const Problem& problem,
                        std::vector<SubmissionResult>& results);

}  // namespace gavel
