#pragma once

#include "runner/classroom/intake/layout.hpp"

namespace gavel {

// Whether a folder, which `hand_in` takes for one person's, may hold the work of several. In doubt it does: two rows
// for one person are easily seen and mended, while one row for two loses a mark and shows one's source to the other.
bool is_group(const Node& folder, const HandIn& hand_in, const Course& course);

}  // namespace gavel
