#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/sokoban/rules.hpp"

namespace gavel::sokoban {

// The keys of a shortest walk, without a push, to a cell that passes `goal`.
std::optional<std::string> walk(const Board& board, State state, const std::function<bool(Point)>& goal);

// How to win while the player stays on the eight cells around the box. That misses wins which need a wider detour, but
// takes O(NM) instead of O((NM)^2), and every win that it finds is real.
class Guide {
 public:
  static constexpr int kNoWin = -1;

  // Looks only at the walls and the target.
  explicit Guide(const Board& board);

  int keys_to_win(State state) const;

  // A walk to where keys_to_win knows a win. `board` is the constructor's.
  std::optional<std::string> approach(const Board& board, State state) const;

 private:
  // -1 if the player is not next to the box.
  int slot(State state) const;

  int width_;
  std::vector<int> keys_to_win_;
};

}  // namespace gavel::sokoban
