// Turns a judgement into things that appear, slide and vanish. Times are in moves, from the first one shown.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "checker/pusher/judge.hpp"

namespace pusher {

// Of a longer replay only the end is shown, which bounds the size of the picture.
inline constexpr std::size_t kMostMovesShown = 300;
// The pusher walks for this part of a move, and the pile slides for the rest.
inline constexpr double kWalkShare = 0.6;

struct Lifetime {
  std::optional<double> from;   // Unset: from the beginning.
  std::optional<double> until;  // Unset: to the end.
};

// A pile, for as long as it keeps its height.
struct Sprite {
  Cell cell;  // May be just off the board.
  int height = 0;
  Lifetime life;
  std::optional<Cell> slides_from;
};

struct Timeline {
  std::size_t skipped = 0;  // Moves played before the first one shown.
  std::vector<Move> moves;
  std::vector<Sprite> sprites;
};

// `board` is the judged case as the input gives it.
Timeline make_timeline(Board board, const Judgement& judgement);

}  // namespace pusher
