#pragma once

#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher {

// Tries every start and every move, cell by cell. It is the yardstick for the reference, so it shares no rule code
// with it or with the checker.
std::optional<Answer> solve_plain(const Board& board);

}  // namespace pusher
