#pragma once

#include "checker/linkgame/model.hpp"
#include "generator/common/random.hpp"

// Where the tiles and the start are. Every tile has pattern 1, and K is still 0.

namespace gavel::linkgame {

using Layout = Case (*)(Random& random, int rows, int columns);

// From a fifth to a half of the cells hold a tile: lines cross often, and still get far.
Case scattered_layout(Random& random, int rows, int columns);

// Few tiles, so that rays are long and a search's queue is full.
Case open_layout(Random& random, int rows, int columns);

// A walled maze with a few loops.
Case maze_layout(Random& random, int rows, int columns);

// One corridor that winds along the diagonals and turns on nearly every cell: over 25,000 turns at 200 x 200.
Case stairs_layout(Random& random, int rows, int columns);

// A nearly solid board with the start on its edge, so that lines have to use the ring.
Case outside_layout(Random& random, int rows, int columns);

}  // namespace gavel::linkgame
