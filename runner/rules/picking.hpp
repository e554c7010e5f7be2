#pragma once

#include "runner/problem/comparison.hpp"

namespace gavel {

// The text with spaces in place of all that the comparison does not look at. Offsets and lines stay as they were.
std::string picked_from(std::string_view text, const Comparison& comparison);

}  // namespace gavel
