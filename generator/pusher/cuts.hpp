#pragma once

#include <vector>

#include "checker/pusher/board.hpp"

namespace pusher {

// Boards with fewer cells, or as many cells and fewer blocks, boldest first. Each is legal input, but need not be
// solvable.
std::vector<Board> simpler_boards(const Board& board);

}  // namespace pusher
