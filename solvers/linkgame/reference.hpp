#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "checker/linkgame/model.hpp"

namespace gavel::linkgame {

inline constexpr int kUnreachable = std::numeric_limits<int>::max();

// For each cell, the fewest turns of a line from the start that ends on that cell's tile, whatever its pattern.
// Empty cells and the start itself are kUnreachable. O(NM).
std::vector<int> turns_to_tiles(const Case& game);

int count_links(const Case& game);

// The answer to a whole input. Throws InputError.
std::string solve(std::string_view input);

}  // namespace gavel::linkgame
