#pragma once

#include <cstdint>
#include <limits>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/finding.hpp"

namespace pusher::search {

// Depth-first search of every position, or of the first `budget`. `board` holds a block.
// It remembers up to 2^`memory_bits` dead ends, in 8 bytes each.
Finding exhaustive_search(const Board& board, int memory_bits,
                          std::int64_t budget = std::numeric_limits<std::int64_t>::max());

// Whether all plays together, from every opening, hold more than `moves` moves.
bool tree_exceeds(const Board& board, std::int64_t moves);

}  // namespace pusher::search
