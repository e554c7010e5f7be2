#include "solvers/pusher/exhaustive.hpp"

#include <cstdint>
#include <string>
#include <vector>

#include "solvers/pusher/estimate.hpp"
#include "solvers/pusher/position.hpp"

namespace pusher::search {
namespace {

template <typename Size>
struct Descent {
  Position<Size> position;
  std::vector<std::uint64_t> dead_ends;  // A newer one replaces an older, which costs time but no solution.
  std::int64_t budget;
  std::string moves;
};

template <typename Size>
bool descend(Descent<Size>& descent, int direction) {
  Position<Size>& position = descent.position;
  const Push push = find_push(position, direction);
  if (push.height == 0 || --descent.budget < 0) return false;
  play(position, push);
  descent.moves += kDirections[direction].letter;
  if (position.cleared()) return true;

  const std::uint64_t key = position.key();
  std::uint64_t& entry = descent.dead_ends[key & (descent.dead_ends.size() - 1)];
  if (entry != key && cut_off_cost(position).has_value()) {
    for (int next = 0; next < 4; ++next) {
      if (descend(descent, next)) return true;
    }
    entry = key;
  }
  descent.moves.pop_back();
  undo(position, push);
  return false;
}

template <typename Size>
Finding descend_from_every_opening(const Board& board, int memory_bits, std::int64_t budget) {
  Descent<Size> descent{Position<Size>(board), std::vector<std::uint64_t>(std::size_t{1} << memory_bits), budget, ""};
  for (const Opening& opening : openings(board)) {
    descent.position.pusher = opening.start;
    if (descend(descent, opening.direction)) return {Answer{opening.start, descent.moves}};
  }
  return {std::nullopt, descent.budget >= 0};
}

template <typename Size>
void walk_tree(Position<Size>& position, int direction, std::int64_t& budget) {
  const Push push = find_push(position, direction);
  if (push.height == 0 || --budget < 0) return;
  play(position, push);
  for (int next = 0; next < 4; ++next) walk_tree(position, next, budget);
  undo(position, push);
}

template <typename Size>
bool walk_exceeds(const Board& board, std::int64_t budget) {
  Position<Size> position(board);
  for (const Opening& opening : openings(board)) {
    position.pusher = opening.start;
    walk_tree(position, opening.direction, budget);
  }
  return budget < 0;
}

}  // namespace

Finding exhaustive_search(const Board& board, int memory_bits, std::int64_t budget) {
  return is_small(board) ? descend_from_every_opening<Small>(board, memory_bits, budget)
                         : descend_from_every_opening<Large>(board, memory_bits, budget);
}

bool tree_exceeds(const Board& board, std::int64_t moves) {
  return is_small(board) ? walk_exceeds<Small>(board, moves) : walk_exceeds<Large>(board, moves);
}

}  // namespace pusher::search
