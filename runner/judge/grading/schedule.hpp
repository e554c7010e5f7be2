#pragma once

#include "runner/judge/execute/runtime.hpp"
#include "runner/judge/grading/job.hpp"

namespace gavel {

// A submission, and the problem that it is for.
struct WorkItem {
  const Problem& problem;
  const Submission& submission;
};

// Grades them in all of the sandbox's boxes. The results are in the items' order.
std::vector<SubmissionResult> grade_all(const Runtime& runtime, GradingContext& context,
                                        const std::vector<WorkItem>& items);

}  // namespace gavel
