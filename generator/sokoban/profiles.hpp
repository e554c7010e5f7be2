#pragma once

#include <vector>

#include "generator/common/profile.hpp"

namespace gavel::sokoban {

// The first, "mixed", draws on the others.
const std::vector<Profile>& profiles();

}  // namespace gavel::sokoban
