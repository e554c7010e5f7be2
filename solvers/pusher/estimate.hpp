// How hard a position looks to finish. The beam search keeps the positions of lowest cost.
//
// Piles are lost in two ways: the pusher eats their last partners, or it puts off a tall one until nothing is left to
// bounce back from. The weights price both. They were fitted by random search, to minimise the blocks that a narrow
// beam leaves on planted boards. They bear on speed alone, never on whether an answer is right or is found.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "solvers/pusher/position.hpp"

namespace pusher::search {

// A pile's partners are the piles of its row or column that do not touch it: those that the pusher can come from or
// go on to. These tables are indexed by their number in the row and in the column.
inline constexpr int kEnoughPartners = 4;
using PartnerCosts = std::array<std::array<int, kEnoughPartners + 1>, kEnoughPartners + 1>;
inline constexpr PartnerCosts kSingleCost{
    {{325, 235, 155, 141, 89}, {235, 61, 49, 30, 16}, {155, 49, 22, 15, 1}, {141, 30, 15, 8, -5}, {89, 16, 1, -5, -4}}};
inline constexpr PartnerCosts kTallCost{{{383, 269, 207, 155, 121},
                                         {269, 164, 140, 103, 86},
                                         {207, 140, 83, 77, 62},
                                         {155, 103, 77, 82, 47},
                                         {121, 86, 62, 47, 27}}};

// By the fewest pushes that clear a pile, by wearing it down or over the nearest edge.
inline constexpr std::array<int, 14> kPushesCost{0,    0,    98,   259,  442,  653,  863,
                                                 1073, 1283, 1493, 1703, 1913, 2123, 2333};
// By height. Beyond the table a pile will go over an edge, whatever its height.
inline constexpr std::array<int, 14> kHeightCost{0, 0, 8, 74, 137, 222, 307, 392, 477, 562, 647, 732, 817, 902};
inline constexpr int kTouchingCost = 63;  // For each pair of piles side by side.
inline constexpr int kCentreBonus = 3;    // For each cell between a pile and the edge: central piles have more uses.
inline constexpr int kSplitCost = 62;     // If any pile is cut off from the pusher...
inline constexpr int kCutOffCost = 24;    // ...and for each such pile.

template <typename Mask>
inline int touching(Mask line, int at) {
  const Mask around = (line << 1) >> at;
  return static_cast<int>((around & 1) != 0) + static_cast<int>((around & 4) != 0);
}

template <typename Size>
inline int partner_cost(const Position<Size>& position, Cell pile) {
  const int across = position.row_count[pile.row] - 1 - touching(position.in_row[pile.row], pile.column);
  const int down = position.column_count[pile.column] - 1 - touching(position.in_column[pile.column], pile.row);
  const PartnerCosts& costs = position.height(pile) == 1 ? kSingleCost : kTallCost;
  return costs[std::min(across, kEnoughPartners)][std::min(down, kEnoughPartners)];
}

template <typename Size>
inline int pile_cost(const Position<Size>& position, Cell pile) {
  const int height = position.height(pile);
  if (height == 0) return 0;
  const int margin = to_edge(pile, position.rows, position.columns);
  const int touches =
      touching(position.in_row[pile.row], pile.column) + touching(position.in_column[pile.column], pile.row);
  return partner_cost(position, pile) + kPushesCost[std::min(height, margin + 1)] + kHeightCost[std::min(height, 13)] +
         kTouchingCost * touches - kCentreBonus * margin;
}

// Sets a height, and returns the change in the cost of all piles.
template <typename Size>
inline int set_and_price(Position<Size>& position, Cell cell, int height) {
  using Mask = typename Size::Mask;
  // Other piles notice only if this one comes or goes, and only in a line that is short of partners.
  const bool toggles = (height == 0) != (position.height(cell) == 0);
  const auto affected = [&](Mask line, int count, int at) {
    return toggles && count <= kEnoughPartners + 3 ? line & ~(Mask{1} << at) : Mask{0};
  };
  const Mask in_row = affected(position.in_row[cell.row], position.row_count[cell.row], cell.column);
  const Mask in_column = affected(position.in_column[cell.column], position.column_count[cell.column], cell.row);
  const auto local_cost = [&] {
    int cost = pile_cost(position, cell);
    for (Mask rest = in_row; rest != 0; rest &= rest - 1) cost += partner_cost(position, {cell.row, lowest_bit(rest)});
    for (Mask rest = in_column; rest != 0; rest &= rest - 1)
      cost += partner_cost(position, {lowest_bit(rest), cell.column});
    return cost;
  };
  const int before = local_cost();
  set_height(position, cell, height);
  return local_cost() - before;
}

// As play(), and returns the change in the cost of all piles.
template <typename Size>
inline int play_and_price(Position<Size>& position, const Push& push) {
  int change = set_and_price(position, push.pile, 0);
  if (push.rest > 0) change += set_and_price(position, push.behind, position.height(push.behind) + push.rest);
  position.pusher = push.pile;
  return change;
}

// The rows that a chain of piles, each in line with the one before, links to the pusher.
template <typename Size>
inline typename Size::Mask linked_rows(const Position<Size>& position) {
  using Mask = typename Size::Mask;
  Mask rows = Mask{1} << position.pusher.row;
  Mask columns = position.in_row[position.pusher.row] | Mask{1} << position.pusher.column;
  for (Mask fresh = columns; fresh != 0; columns |= fresh) {
    Mask reached = 0;
    for (; fresh != 0; fresh &= fresh - 1) reached |= position.in_column[lowest_bit(fresh)];
    reached &= ~rows;
    rows |= reached;
    if ((position.used_rows & ~rows) == 0) break;
    for (; reached != 0; reached &= reached - 1) fresh |= position.in_row[lowest_bit(reached)];
    fresh &= ~columns;
  }
  return rows;
}

template <typename Size>
inline bool holds_tall_pile(const Position<Size>& position, typename Size::Mask rows) {
  using Mask = typename Size::Mask;
  for (; rows != 0; rows &= rows - 1) {
    const int row = lowest_bit(rows);
    for (Mask rest = position.in_row[row]; rest != 0; rest &= rest - 1) {
      if (position.height({row, lowest_bit(rest)}) > 1) return true;
    }
  }
  return false;
}

// The cost of the piles that are cut off from the pusher. Nothing if they are lost for certain: only a pile that moves
// can make a new link, and single blocks never move.
template <typename Size>
inline std::optional<int> cut_off_cost(const Position<Size>& position) {
  using Mask = typename Size::Mask;
  const Mask linked = linked_rows(position);
  Mask cut_off = position.used_rows & ~linked;
  if (cut_off == 0) return 0;
  if (!holds_tall_pile(position, linked)) return std::nullopt;
  int cost = kSplitCost;
  for (; cut_off != 0; cut_off &= cut_off - 1) cost += kCutOffCost * position.row_count[lowest_bit(cut_off)];
  return cost;
}

}  // namespace pusher::search
