#pragma once

#include <cstddef>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/finding.hpp"

namespace pusher::search {

// Breadth-first search that keeps only the `width` most promising positions after each move. `board` holds a block.
// For each unit of width it needs a position, some 200 bytes more, and 4 bytes a move.
Finding beam_search(const Board& board, std::size_t width);

// The same, where a pile also costs what `surcharge`, of the board's shape, holds for its cell.
Finding beam_search(const Board& board, std::size_t width, const Board& surcharge);

std::size_t position_bytes(const Board& board);

}  // namespace pusher::search
