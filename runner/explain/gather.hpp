#pragma once

#include "runner/execute/task_type.hpp"
#include "runner/results/evidence.hpp"

namespace gavel {

// For a run that has just failed. Null if the files cannot be read: evidence never changes a verdict.
std::shared_ptr<const Evidence> gather_evidence(const Executor& executor, const OpenTest& test,
                                                const Solution& solution, const TestRun& run);

}  // namespace gavel
