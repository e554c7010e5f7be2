#pragma once

#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher {

// Retracing leaves search trees of up to this many moves alone.
inline constexpr int kSmallTree = 100'000;

// An answer, or nothing if none exists. The same board always gets the same answer, in at most about 110 MiB.
std::optional<Answer> solve_reference(const Board& board);

// Gives the answers of generated `pusherhard` tests, whose bytes a seed keeps in every release.
std::optional<Answer> solve_without_retracing(const Board& board);

}  // namespace pusher
