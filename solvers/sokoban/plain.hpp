#pragma once

#include <string>
#include <string_view>

namespace gavel::sokoban {

// Moves digits about on a copy of the board, and shares only the parser with the reference. Throws InputError.
std::string solve_plainly(std::string_view text);

}  // namespace gavel::sokoban
