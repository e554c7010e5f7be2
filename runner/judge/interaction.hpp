#pragma once

#include "runner/judge/test_run.hpp"

namespace gavel {

// One pass of an interactive problem: the entrant runs on the worker, and the interactor on its partner. The
// interactor's files are left in `feedback`; if that is empty, they go to the partner's scratch folder.
TestRun run_interaction(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback);

}  // namespace gavel
