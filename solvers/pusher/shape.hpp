// How unlike a product of backward play a position looks: a sum of weights, one for each of its features.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "solvers/pusher/undo_odds.hpp"

namespace pusher::retrace {

inline constexpr int kHeights = 7;
inline constexpr std::array<std::uint8_t, kMaxLetter + 1> kHeightClass{0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6,
                                                                       6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6};
inline constexpr int kDistances = 7;
inline constexpr std::array<std::uint8_t, kMaxSide> kDistanceClass{0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6,
                                                                   6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6};
inline constexpr int kPartners = 4;  // Other piles in a line: 0, 1, 2, or more.

constexpr int pairs_of(int values) { return values * (values + 1) / 2; }
inline int unordered_pair(int a, int b) { return pairs_of(std::max(a, b)) + std::min(a, b); }

// Where each family of features starts.
// Two piles in a line, by distance and heights.
inline constexpr int kPairs = 0;
// The same, where no pile stands between them.
inline constexpr int kGaps = kPairs + kDistances * pairs_of(kHeights);
// The last pile of a line, by distance to the edge and height.
inline constexpr int kEnds = kGaps + kDistances * pairs_of(kHeights);
// A pile, by height and its partners in both lines.
inline constexpr int kCrossings = kEnds + kDistances * kHeights;
// A pile, by exact height up to 15.
inline constexpr int kPiles = kCrossings + kHeights * pairs_of(kPartners);
// The pusher, by its moves that merge nothing, and those of them that push more than one block.
inline constexpr int kChoices = kPiles + 16;
inline constexpr int kFeatures = kChoices + pairs_of(5);

using Weights = std::array<std::int16_t, kFeatures>;

inline int pair_feature(int family, int distance, int a, int b) {
  return family + kDistanceClass[distance] * pairs_of(kHeights) + unordered_pair(kHeightClass[a], kHeightClass[b]);
}

inline int crossing_feature(int height, int across, int down) {
  return kCrossings + kHeightClass[height] * pairs_of(kPartners) +
         unordered_pair(std::min(across, kPartners - 1), std::min(down, kPartners - 1));
}

// What a new pile changes in its row or column. Calls `count(feature, 1 or -1)`.
template <bool kVertical, typename Count>
inline void line_features(const Position& position, Cell cell, int height, Count& count) {
  const Mask line = kVertical ? position.in_column[cell.column] : position.in_row[cell.row];
  const int at = kVertical ? cell.row : cell.column;
  const int edge = (kVertical ? position.rows : position.columns) - 1;
  const auto height_at = [&](int place) {
    return position.height(kVertical ? Cell{place, cell.column} : Cell{cell.row, place});
  };
  // The border is empty, so a height of 0 stands for it.
  const auto gap = [](int distance, int a, int b) {
    return a > 0 && b > 0 ? pair_feature(kGaps, distance, a, b)
                          : kEnds + kDistanceClass[distance] * kHeights + kHeightClass[a + b];
  };
  const int before = search::highest_bit((line & ((Mask{1} << at) - 1)) | 1);
  const int after = search::lowest_bit(line >> at << at | Mask{1} << edge);
  count(gap(at - before, height_at(before), height), 1);
  count(gap(after - at, height, height_at(after)), 1);
  if (line == 0) return;
  count(gap(after - before, height_at(before), height_at(after)), -1);
  const int piles = kVertical ? position.column_count[cell.column] : position.row_count[cell.row];
  for (Mask rest = line; rest != 0; rest &= rest - 1) {
    const int place = search::lowest_bit(rest);
    count(pair_feature(kPairs, std::abs(place - at), height_at(place), height), 1);
    const int across = (kVertical ? position.row_count : position.column_count)[place] - 1;
    count(crossing_feature(height_at(place), across, piles), 1);
    count(crossing_feature(height_at(place), across, piles - 1), -1);
  }
}

// What a pile on the empty `cell` would change.
template <typename Count>
inline void pile_features(const Position& position, Cell cell, int height, Count count) {
  count(crossing_feature(height, position.row_count[cell.row], position.column_count[cell.column]), 1);
  count(kPiles + std::min(height, 15), 1);
  line_features<false>(position, cell, height, count);
  line_features<true>(position, cell, height, count);
}

}  // namespace pusher::retrace
