// Boards whose whole search tree is small, with features that no solution can avoid.
#pragma once

#include <optional>

#include "generator/common/random.hpp"
#include "generator/pusher/rewind.hpp"
#include "generator/pusher/survey.hpp"

namespace pusher {

struct Recipe {
  int rows = 0;
  int columns = 0;
  int moves = 0;   // At most this many are planted.
  int budget = 0;  // The most nodes that the search tree may have.
  // Every solution has these. A merge past 26 is needed only if it is named here.
  Features forced = 0;
  // Chances in percent that a move pushes a pile towards a neighbour, or else off the edge, where it can.
  int crowding = 0;
  int spilling = 0;
  bool tall = false;  // Most piles that leave the board hold 26 blocks, or nearly.
};

// Nothing if none of `attempts` backward plays meets the recipe.
std::optional<Planted> plant_fair(gavel::Random& random, const Recipe& recipe, int attempts);

enum class Goal { LongAnswer, TallPile };

// Searches for a board on which even the shortest solution is long, or must wear a tall pile down block by block.
// The board is at least 3 cells long. Only the shape, `moves` and `budget` of the recipe count.
Planted plant_long(gavel::Random& random, const Recipe& recipe, Goal goal);

}  // namespace pusher
