#pragma once

#include "runner/model/problem.hpp"

namespace gavel {

// Says in one line how the problem was read: its format, checker or comparison, limits and scoring. Warns if the limits
// are a guess.
void log_reading(const Problem& problem);

}  // namespace gavel
