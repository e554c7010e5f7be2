#pragma once

#include "runner/engine/engine.hpp"

namespace gavel {

// Gives a suite its tests, with their points and visibility. It starts an engine of its own, as the tests must be known
// before the rest of a request can be checked. If the machine lacks the framework, that becomes Suite::fault.
void open_suite(Problem& problem, const EngineOptions& options);

}  // namespace gavel
