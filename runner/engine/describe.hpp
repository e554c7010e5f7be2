#pragma once

#include "runner/problem/problem.hpp"

namespace gavel {

// How the problem was read, in one line: its format, checker or comparison, limits and scoring.
std::string describe_reading(const Problem& problem);

}  // namespace gavel
