// For tests: a walk of the whole search tree by the checker's rules, independent of the generator's own survey.
#pragma once

#include <functional>
#include <vector>

#include "checker/pusher/rules.hpp"

namespace pusher {

// Whether a search may make `move` on `board`.
using Allowed = std::function<bool(const Board& board, const Move& move)>;

struct Tree {
  long nodes = 0;
  bool solvable = false;
};

inline void walk_from(const Board& board, Cell pusher, const Allowed& allowed, Tree& tree) {
  ++tree.nodes;
  tree.solvable = tree.solvable || count_blocks(board) == 0;
  for (const Direction direction : kDirections) {
    const Move move = plan_move(board, pusher, direction);
    if (move.outcome != Outcome::Pushes || (allowed && !allowed(board, move))) continue;
    Board next = board;
    push(next, move);
    walk_from(next, move.to, allowed, tree);
  }
}

inline Tree whole_tree(const Board& board, const Allowed& allowed = {}) {
  Tree tree;
  for (const Cell start : all_cells(board)) {
    if (board[start] == 0) walk_from(board, start, allowed, tree);
  }
  return tree;
}

// The height that `move` leaves behind the pile, if it joins two piles; else 0.
inline int merged_height(const Board& board, const Move& move) {
  const Cell behind = moved(move.to, move.direction);
  return board.contains(behind) && board[behind] > 0 && board[move.to] > 1 ? board[behind] + board[move.to] - 1 : 0;
}

inline bool stays_within_26(const Board& board, const Move& move) { return merged_height(board, move) <= kMaxLetter; }

// The nodes of all the trees, or -1 if a board cannot be cleared without a pile of more than 26.
inline long fair_nodes(const std::vector<Board>& boards) {
  long nodes = 0;
  for (const Board& board : boards) {
    bool overflows = false;
    const Tree tree = whole_tree(board, [&](const Board& now, const Move& move) {
      overflows = overflows || !stays_within_26(now, move);
      return true;
    });
    if (!(overflows ? whole_tree(board, stays_within_26) : tree).solvable) return -1;
    nodes += tree.nodes;
  }
  return nodes;
}

}  // namespace pusher
