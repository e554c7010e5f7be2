#pragma once

#include "runner/problem/problem.hpp"

namespace gavel {

// Applies the config.yaml that the Hydro judge keeps beside a problem's tests, if there is one: limits, the checker
// and subtasks. Returns whether it listed the tests itself.
bool load_hydro_config(Problem& problem);

}  // namespace gavel
