// Levels as the game at hacker.org/push writes them: x=COLUMNS&y=ROWS&board=ROW,ROW,...
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "checker/pusher/board.hpp"

namespace pusher {

struct Level {
  Board board;
  std::size_t line = 0;
};

// The text has a level on each line that is not blank, or is HTML with levels in it. None if it is not meant to be
// either, as it starts with a number or has no '='. Throws gavel::InputError.
std::vector<Level> read_levels(std::string_view text, int largest_side);

}  // namespace pusher
