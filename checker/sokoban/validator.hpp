#pragma once

#include "checker/common/strict_reader.hpp"

namespace gavel::sokoban {

// Reads one whole input in the exact layout of test data. Throws InputError.
void validate(StrictReader& reader);

}  // namespace gavel::sokoban
