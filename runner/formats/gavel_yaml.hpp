#pragma once

#include "runner/model/problem.hpp"

namespace gavel {

// Reads generators/gavel.yaml, if there is one, into a problem whose own programs are already known.
void load_gavel_yaml(Problem& problem);

}  // namespace gavel
