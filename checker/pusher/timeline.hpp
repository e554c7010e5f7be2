// Turns a judgement into things that appear, slide and vanish. Times are in moves, from the first one shown.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "checker/pusher/judge.hpp"

namespace pusher {

// Of a longer replay only the end is shown, which bounds the size of the picture.
inline constexpr std::size_t kMostMovesShown = 300;
// Within a move, the pusher walks until the first of these times, and the pile slides until the second. At the third,
// all is at rest.
inline constexpr double kWalkShare = 0.55;
inline constexpr double kSlideEnd = 0.88;
inline constexpr double kAtRest = 0.94;

inline std::size_t moves_shown(const Judgement& judgement) { return std::min(judgement.moves.size(), kMostMovesShown); }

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
