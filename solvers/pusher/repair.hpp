#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "checker/pusher/board.hpp"

namespace pusher::search {

// Tries about `moves` more moves, going on from where the last call stopped.
using Repair = std::function<std::optional<Answer>(std::int64_t moves)>;

// Local search. It keeps one play that gets stuck, changes a move, and from there follows the old play where it can,
// forwards or backwards. Blocks that stay left over gain weight, until a play that takes them wins.
// It needs no estimate, and so solves the sparse boards that mislead the beam. It never proves anything.
// `board` has a legal first move.
Repair start_repair(const Board& board);

}  // namespace pusher::search
