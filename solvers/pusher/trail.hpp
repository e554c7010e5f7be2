#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/position.hpp"

// How a beam remembers the moves that led to each of its positions.
namespace pusher::search {

// The parent is a place in the level before, or among the openings.
struct Link {
  std::uint32_t parent : 30;
  std::uint32_t direction : 2;
};

// The play that ends with `link`.
inline Answer trace(Link link, const std::vector<std::vector<Link>>& levels, const std::vector<Opening>& openings) {
  std::string moves(1, kDirections[link.direction].letter);
  for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
    link = (*level)[link.parent];
    moves += kDirections[link.direction].letter;
  }
  std::reverse(moves.begin(), moves.end());
  return {openings[link.parent].start, moves};
}

}  // namespace pusher::search
