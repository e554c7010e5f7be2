// Boards far beyond plain search, played backwards inside an empty border.
#pragma once

#include "generator/common/random.hpp"
#include "generator/pusher/rewind.hpp"

namespace pusher {

enum class Kind {
  Scattered,  // Every choice is random.
  Stacked,    // Nine times in ten, an undo takes back the whole of a neighbouring pile, if the pusher has one.
  Towers,     // As Stacked, but the pusher also chooses where to stand so as to have one.
};

// A square board of exactly `blocks` blocks. `side` is at least 6, and `blocks` at most half its area or so.
// From 40 blocks, the answer to Towers ends by merging two piles past 26 and pushing them off the edge.
Planted plant_hard(gavel::Random& random, Kind kind, int side, int blocks);

}  // namespace pusher
