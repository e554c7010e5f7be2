#pragma once

#include "runner/judge/grading/schedule.hpp"

// The pass over finished results that says why each one failed. It changes no verdict.
namespace gavel {

// Investigates the deciding test, if the context's options ask for that and the store knows no cause yet.
void add_cause(Box& box, GradingContext& context, const Task& task, SubmissionResult& result);

// The same for the results of these items, in all of the sandbox's boxes.
void add_causes(const Runtime& runtime, GradingContext& context, const std::vector<WorkItem>& items,
                std::vector<SubmissionResult>& results);

}  // namespace gavel
