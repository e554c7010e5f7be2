// Boards far beyond plain search, played backwards inside an empty border.
#pragma once

#include "generator/common/random.hpp"
#include "generator/pusher/rewind.hpp"

namespace pusher {

enum class Kind {
  Scattered,   // Every choice is random.
  Stacked,     // Nine times in ten, an undo takes back the whole of a neighbouring pile, if the pusher has one.
  Towers,      // As Stacked, but the pusher also chooses where to stand so as to have one.
  ShortWalks,  // As Stacked, but a walk goes on to each further cell with a chance of 4 in 5.
};

struct HardRecipe {
  Kind kind = Kind::Scattered;
  int side = kMaxSide;  // At least 6.
  int blocks = 0;       // Up to half the number of cells, or a little more.
  // The answer ends by merging two piles past 26 and pushing them off the edge. That takes up to 34 of the blocks.
  bool oversized_merge = false;
};

// A square board of exactly `recipe.blocks` blocks.
Planted plant_hard(gavel::Random& random, const HardRecipe& recipe);

}  // namespace pusher
