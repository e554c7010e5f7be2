#pragma once

#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher {

// Retracing leaves search trees of up to this many moves alone.
inline constexpr int kSmallTree = 100'000;

// An answer, or nothing if none exists. The same board always gets the same answer, in at most about 110 MiB.
std::optional<Answer> solve_reference(const Board& board);

}  // namespace pusher
