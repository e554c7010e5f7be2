#pragma once

#include <string>

#include "generator/common/random.hpp"
#include "generator/sokoban/guide.hpp"

// Random keys nearly always give NO, whatever a program gets wrong. A win is fragile instead: misjudge one key of it,
// and the box goes astray. So plays are built as wins that meet many rules on the way, and some are then just spoilt.

namespace gavel::sokoban {

struct PlayPlan {
  // Exceeded only if the direct way is longer.
  int max_keys;
  // How many times the player leaves the direct way, if max_keys allows.
  int detours;
  bool crosses_target;
};

// A play whose last key puts the box on the target. The guide must know a win.
std::string winning_play(Random& random, const Board& board, const Guide& guide, PlayPlan plan);

// The same play with blocked keys and steps there and back put in before its last key, up to `length` keys.
std::string padded(Random& random, const Board& board, const std::string& keys, int length);

// A winning play that goes on: it pushes at the box again, and wanders off.
std::string overshot(Random& random, std::string keys, int extra_keys);

// A winning play changed so that it most likely loses, narrowly.
std::string spoilt(Random& random, const Board& board, std::string keys);

std::string random_keys(Random& random, int length);

}  // namespace gavel::sokoban
