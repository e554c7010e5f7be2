#pragma once

#include "checker/sokoban/model.hpp"
#include "generator/common/random.hpp"

namespace gavel::sokoban {

enum class TargetPlace { kAnywhere, kBorder, kCorner };

struct BoardPlan {
  int width;
  int height;
  int wall_percent;
  TargetPlace target_place;
};

// A board on which a Guide knows a win. The width or the height must be at least 3.
Board winnable_board(Random& random, BoardPlan plan);

// A board with the box and the player anywhere, so that there may be no win. It must have at least 3 cells.
Board arbitrary_board(Random& random, BoardPlan plan);

}  // namespace gavel::sokoban
