#include "generator/pusher/rewind.hpp"

namespace pusher {

std::vector<Undo> possible_undos(const Planted& planted, int margin) {
  const Board& board = planted.board;
  const auto is_free = [&](Cell cell) {
    return cell.row >= margin && cell.row < board.rows - margin && cell.column >= margin &&
           cell.column < board.columns - margin && board[cell] == 0;
  };
  std::vector<Undo> undos;
  const auto add_undos_at = [&](Cell cell) {
    for (int direction = 0; direction < 4; ++direction) {
      if (is_free(moved(cell, kDirections[direction], -1)) && is_free(moved(cell, kDirections[direction], -2))) {
        undos.push_back({cell, direction});
      }
    }
  };
  if (planted.answer.moves.empty()) {
    for (const Cell cell : all_cells(board)) {
      if (is_free(cell)) add_undos_at(cell);
    }
    return undos;
  }
  const Direction first = kDirections[direction_index(planted.answer.moves.front())];
  for (Cell cell = planted.answer.start; is_free(cell); cell = moved(cell, first, -1)) add_undos_at(cell);
  return undos;
}

int blocks_behind(const Board& board, const Undo& undo) {
  return board.contains(undo.behind()) ? board[undo.behind()] : 0;
}

void rewind_move(Planted& planted, const Undo& undo, int taken) {
  if (planted.board.contains(undo.behind())) planted.board[undo.behind()] -= taken;
  planted.board[undo.pile] = taken + 1;
  planted.answer.start = moved(undo.pile, kDirections[undo.direction], -2);
  planted.answer.moves.insert(planted.answer.moves.begin(), kDirections[undo.direction].letter);
}

}  // namespace pusher
