#include "generator/pusher/survey.hpp"

#include <algorithm>

#include "solvers/pusher/position.hpp"

namespace pusher {
namespace {

Features features_of(const search::Position<search::Small>& position, const search::Push& push, int direction) {
  const Direction step = kDirections[direction];
  if (!position.contains(push.behind)) {
    const Features crossing = position.contains(moved(push.from, step, -1)) ? 0 : crosses_board(direction);
    return crossing | (push.height > 1 ? spills(direction) : hits_border_block(direction));
  }
  if (push.rest == 0) return 0;
  Features features = position.contains(moved(push.behind, step)) ? 0 : lands_on_border(direction);
  if (const int there = position.height(push.behind); there > 0) {
    features |= merges(direction);
    if (there + push.rest == kMaxLetter) features |= kMergesTo26;
    if (there + push.rest > kMaxLetter) features |= kMergesPast26;
  }
  return features;
}

struct TreeWalk {
  search::Position<search::Small> position;
  int budget = 0;
  int starts = 0;  // How many start cells share the subtree being walked.
  Survey found;
};

void walk_tree(TreeWalk& walk, int direction, int depth, Features features) {
  const search::Push push = search::find_push(walk.position, direction);
  if (push.height == 0 || walk.found.nodes > walk.budget) return;
  walk.found.nodes += walk.starts;
  features |= features_of(walk.position, push, direction);
  search::play(walk.position, push);
  if (walk.position.cleared()) {
    walk.found.forced &= features;
    walk.found.shortest = walk.found.shortest == 0 ? depth : std::min(walk.found.shortest, depth);
  }
  for (int next = 0; next < 4; ++next) walk_tree(walk, next, depth + 1, features);
  search::undo(walk.position, push);
}

}  // namespace

Features borders_of(const Board& board, Cell cell) {
  Features features = 0;
  for (int side = 0; side < 4; ++side) {
    if (!board.contains(moved(cell, kDirections[side]))) features |= starts_on_border(side);
  }
  return features;
}

Survey survey(const Board& board, int budget) {
  TreeWalk walk{search::Position<search::Small>(board), budget};
  walk.found.nodes = static_cast<int>(std::count(board.heights.begin(), board.heights.end(), 0));
  for (const search::Opening& opening : search::openings(board)) {
    Features shared = ~Features{0};
    walk.starts = 0;
    for (Cell start = opening.start; board.contains(start) && board[start] == 0;
         start = moved(start, kDirections[opening.direction], -1)) {
      ++walk.starts;
      shared &= borders_of(board, start);
    }
    walk.position.pusher = opening.start;
    walk_tree(walk, opening.direction, 1, shared);
  }
  return walk.found;
}

}  // namespace pusher
