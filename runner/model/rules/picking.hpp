#pragma once

#include "runner/model/comparison.hpp"

namespace gavel {

// The text with spaces in place of all that the comparison does not look at. Lines stay as they were, and so do
// offsets, but for a space between matches that touch.
std::string picked_from(std::string_view text, const Comparison& comparison);

}  // namespace gavel
