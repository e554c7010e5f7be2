#pragma once

#include "runner/execute/test_run.hpp"

namespace gavel {

// One pass of an interactive problem: the solution runs on the box, and the interactor on its partner. The
// interactor's files are left in `feedback`; if that is empty, they go to the partner's scratch folder.
TestRun run_interaction(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback);

}  // namespace gavel
