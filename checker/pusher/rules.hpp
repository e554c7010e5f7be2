// The rules of one move.
#pragma once

#include "checker/pusher/board.hpp"

namespace pusher {

enum class Outcome { Pushes, TouchesPile, LeavesBoard };

struct Move {
  Outcome outcome = Outcome::LeavesBoard;
  Direction direction{};
  Cell from;
  Cell to;  // The pile that is met, or else the last cell before the edge.
};

// What would happen, without changing the board.
inline Move plan_move(const Board& board, Cell pusher, Direction direction) {
  Cell cell = pusher;
  while (board.contains(moved(cell, direction))) {
    cell = moved(cell, direction);
    if (board[cell] > 0) {
      return {cell == moved(pusher, direction) ? Outcome::TouchesPile : Outcome::Pushes, direction, pusher, cell};
    }
  }
  return {Outcome::LeavesBoard, direction, pusher, cell};
}

// Carries out a move whose outcome is Pushes. The pusher then stands on `move.to`.
inline void push(Board& board, const Move& move) {
  const Cell behind = moved(move.to, move.direction);
  if (board.contains(behind)) board[behind] += board[move.to] - 1;
  board[move.to] = 0;
}

}  // namespace pusher
