// Backward play: boards grow from empty by undoing moves, so each comes with an answer.
#pragma once

#include <vector>

#include "checker/pusher/board.hpp"

namespace pusher {

// A board with an answer. The answer starts two cells from the first pile, though any longer run-up would do.
struct Planted {
  Board board;
  Answer answer;
};

// A move that can be put before the answer: it pushes a pile from `pile`, and so leaves the pusher there.
struct Undo {
  Cell pile;
  int direction = 0;

  Cell behind() const { return moved(pile, kDirections[direction]); }
};

// All of them, with the pusher kept `margin` cells away from the edges. Those that share a cell are adjacent.
std::vector<Undo> possible_undos(const Planted& planted, int margin);

// The blocks that the pile of `undo` can take back from the cell behind it. 0 if that is off the board.
int blocks_behind(const Board& board, const Undo& undo);

// The new pile holds `taken` + 1 blocks. `taken` is at most blocks_behind(), unless they come from off the board.
void rewind_move(Planted& planted, const Undo& undo, int taken);

}  // namespace pusher
