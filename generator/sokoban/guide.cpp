#include "generator/sokoban/guide.hpp"

#include <algorithm>
#include <cstdlib>

namespace gavel::sokoban {

std::optional<std::string> walk(const Board& board, State state, const std::function<bool(Point)>& goal) {
  std::string entered_by(board.walls.size(), '\0');
  entered_by[board.index(state.player)] = entered_by[board.index(state.box)] = '.';
  std::vector<Point> queue = {state.player};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    Point cell = queue[head];
    if (goal(cell)) {
      std::string keys;
      for (; cell != state.player; cell = cell - offset(keys.back())) keys += entered_by[board.index(cell)];
      std::reverse(keys.begin(), keys.end());
      return keys;
    }
    for (const char key : kKeys) {
      const Point next = cell + offset(key);
      if (!is_floor(board, next) || entered_by[board.index(next)] != '\0') continue;
      entered_by[board.index(next)] = key;
      queue.push_back(next);
    }
  }
  return std::nullopt;
}

// A breadth-first search backwards from the winning pushes.
Guide::Guide(const Board& board) : width_(board.width), keys_to_win_(board.walls.size() * 9, kNoWin) {
  std::vector<State> queue;
  const auto reach = [&](State state, int keys) {
    if (slot(state) < 0 || state.player == state.box || !is_floor(board, state.player)) return;
    if (keys_to_win_[slot(state)] != kNoWin) return;
    keys_to_win_[slot(state)] = keys;
    queue.push_back(state);
  };
  for (const char key : kKeys) reach({board.target - offset(key), board.target}, 0);
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const State state = queue[head];
    const int keys = keys_to_win_[slot(state)] + 1;
    for (const char key : kKeys) {
      const Point before = state.player - offset(key);
      if (state.box != board.target) reach({before, state.box}, keys);
      if (state.player + offset(key) == state.box && state.player != board.target) reach({before, state.player}, keys);
    }
  }
}

int Guide::keys_to_win(State state) const { return slot(state) < 0 ? kNoWin : keys_to_win_[slot(state)]; }

std::optional<std::string> Guide::approach(const Board& board, State state) const {
  return walk(board, state, [&](Point cell) { return keys_to_win({cell, state.box}) != kNoWin; });
}

int Guide::slot(State state) const {
  const Point gap = state.player - state.box;
  if (std::abs(gap.x) > 1 || std::abs(gap.y) > 1) return -1;
  return (state.box.y * width_ + state.box.x) * 9 + (gap.y + 1) * 3 + gap.x + 1;
}

}  // namespace gavel::sokoban
