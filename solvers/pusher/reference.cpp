#include "solvers/pusher/reference.hpp"

#include <algorithm>
#include <cstddef>

#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/exhaustive.hpp"

namespace pusher {

std::optional<Answer> solve_reference(const Board& board) {
  constexpr std::size_t kWidestBeam = 1 << 15;  // 64 MiB of positions.
  constexpr std::size_t kMostLinks = 1 << 23;   // 32 MiB of moves, at one level a block.
  constexpr int kDeadEndBits = 22;              // 32 MiB.

  const std::size_t blocks = count_blocks(board);
  if (blocks == 0) return Answer{};
  // Doubling the width wastes at most half the time, and each width takes its own path through the game.
  for (std::size_t width = 8; width <= std::min(kWidestBeam, kMostLinks / blocks); width *= 2) {
    const search::Finding finding = search::beam_search(board, width);
    if (finding.answer || finding.exhausted) return finding.answer;
  }
  return search::exhaustive_search(board, kDeadEndBits);
}

}  // namespace pusher
