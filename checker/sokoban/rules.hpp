#pragma once

#include <string_view>

#include "checker/sokoban/model.hpp"

namespace gavel::sokoban {

struct State {
  Point player;
  Point box;
};

inline State initial_state(const Board& board) { return {board.player, board.box}; }

inline Point offset(char key) { return {(key == 'r') - (key == 'l'), (key == 'd') - (key == 'u')}; }

// The target and the cells on which the player and the box start are floor too.
inline bool is_floor(const Board& board, Point cell) {
  return cell.x >= 0 && cell.x < board.width && cell.y >= 0 && cell.y < board.height && !board.walls[board.index(cell)];
}

inline State step(const Board& board, State state, char key) {
  const Point ahead = state.player + offset(key);
  if (!is_floor(board, ahead)) return state;
  if (ahead != state.box) return {ahead, state.box};
  const Point beyond = ahead + offset(key);
  if (state.box == board.target || !is_floor(board, beyond)) return state;
  return {ahead, beyond};
}

inline State replay(const Board& board, std::string_view keys) {
  State state = initial_state(board);
  for (const char key : keys) state = step(board, state, key);
  return state;
}

inline bool wins(const Board& board, std::string_view keys) { return replay(board, keys).box == board.target; }

}  // namespace gavel::sokoban
