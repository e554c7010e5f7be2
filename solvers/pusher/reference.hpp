#pragma once

#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher {

// An answer, or nothing if none exists. The same board always gets the same answer, in at most about 110 MiB.
std::optional<Answer> solve_reference(const Board& board);

}  // namespace pusher
