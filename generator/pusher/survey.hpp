// Walks a board's whole search tree, to learn how large it is and what all of its solutions have in common.
#pragma once

#include <cstdint>

#include "checker/pusher/board.hpp"

namespace pusher {

// The most nodes in the search trees of one fair file. A node is a start cell, or a legal move in any sequence from it.
inline constexpr int kFairNodes = 100'000;

// A set of things that happen in a solution. `direction` is an index into kDirections.
using Features = std::uint32_t;
constexpr Features spills(int direction) { return 1U << direction; }  // Two or more blocks leave the board.
constexpr Features hits_border_block(int direction) { return 1U << (4 + direction); }  // A lone block, pushed outwards.
constexpr Features lands_on_border(int direction) { return 1U << (8 + direction); }    // A pile stops on the last cell.
constexpr Features crosses_board(int direction) { return 1U << (12 + direction); }     // A walk from edge to edge.
constexpr Features merges(int direction) { return 1U << (16 + direction); }
constexpr Features starts_on_border(int direction) { return 1U << (20 + direction); }
inline constexpr Features kAnyBorderStart = 15U << 20;
inline constexpr Features kMergesTo26 = 1U << 24;
inline constexpr Features kMergesPast26 = 1U << 25;

// The starts_on_border features of a start at `cell`.
Features borders_of(const Board& board, Cell cell);

struct Survey {
  // Counting stops once the budget is passed. The other fields then mean nothing.
  int nodes = 0;
  int shortest = 0;                // The moves of the shortest solution; 0 if there is none.
  Features forced = ~Features{0};  // What every solution has.

  bool forces(Features wanted) const { return shortest > 0 && (forced & wanted) == wanted; }
};

Survey survey(const Board& board, int budget);

// Small enough, solvable, and solvable without a pile of more than 26.
inline bool is_fair(const Survey& found, int budget) {
  return found.nodes <= budget && found.shortest > 0 && !found.forces(kMergesPast26);
}

}  // namespace pusher
