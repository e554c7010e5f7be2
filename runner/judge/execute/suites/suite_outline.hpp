#pragma once

#include "runner/judge/execute/solution.hpp"

namespace gavel {

// Builds a suite without a solution, so that its framework can list the cases. Their bodies are emptied, and so is
// whatever else the compiler rejects, but no case is ever taken out. It fails if a case itself needs the solution.
Build build_outline(const Executor& executor, SolutionSource suite);

}  // namespace gavel
