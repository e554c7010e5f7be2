#pragma once

#include "runner/judge/execute/task_type.hpp"
#include "runner/model/evidence.hpp"

namespace gavel {

// What the solution and the interactor say to each other in one more run. Empty if there is no interactor, or if that
// run has another verdict.
std::string overhear_exchange(Executor executor, const OpenTest& test, const Solution& solution, Verdict verdict);

// For a run that has just failed. Null if the files cannot be read: evidence never changes a verdict.
std::shared_ptr<const Evidence> gather_evidence(const Executor& executor, const OpenTest& test,
                                                const Solution& solution, const TestRun& run);

}  // namespace gavel
