#pragma once

#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher::search {

// Depth-first search of every position, so that nothing means that no answer exists. `board` holds a block.
// It remembers up to 2^`memory_bits` dead ends, in 8 bytes each.
std::optional<Answer> exhaustive_search(const Board& board, int memory_bits);

}  // namespace pusher::search
