#pragma once

#include <string>
#include <string_view>

namespace gavel::sokoban {

// The answer to a whole input, in O(T) a play. Throws InputError.
std::string solve(std::string_view text);

}  // namespace gavel::sokoban
