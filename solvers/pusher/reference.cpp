#include "solvers/pusher/reference.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/exhaustive.hpp"
#include "solvers/pusher/models.hpp"
#include "solvers/pusher/position.hpp"
#include "solvers/pusher/repair.hpp"
#include "solvers/pusher/retrace.hpp"

namespace pusher {
namespace {

constexpr std::size_t kFirstRetry = 32;
constexpr std::size_t kBeamBytes = 64 << 20;     // Of positions.
constexpr std::size_t kMostLinks = 1 << 23;      // 32 MiB of moves, at one level a block.
constexpr int kDeadEndBits = 22;                 // 32 MiB.
constexpr std::size_t kWidestRetrace = 1 << 15;  // 64 MiB of positions.

// The narrowest beams solve most boards as they are. The widest are there to exhaust the search, and once will do.
int runs_at(std::size_t width) { return width >= kFirstRetry && width <= 4096 ? 4 : 1; }

// Local search gets most of the time on sparse boards, where it is the stronger, and less as they fill.
std::int64_t repair_moves(std::size_t width, std::size_t blocks) {
  return static_cast<std::int64_t>(width * std::min<std::size_t>(blocks, 70) * 40);
}

// The cells of piles that a run left over cost more in the next runs, which therefore clear them sooner.
void blame(Board& grudges, const std::vector<Cell>& leftovers) {
  for (int& grudge : grudges.heights) grudge = grudge * 85 / 100;
  for (const Cell cell : leftovers) grudges[cell] += 150;
}

// Fixed noise, so that a run does not repeat the mistake of the one before.
Board with_noise(Board surcharge, int run) {
  for (const Cell cell : all_cells(surcharge)) surcharge[cell] += static_cast<int>(search::pile_hash(cell, run) % 150);
  return surcharge;
}

// How wide to retrace after the beams of `width`, or 0. On towers, where little else works, it gets most of the time:
// 24,000 positions in all after width 16, and eight times as many after each further width, as far as memory goes.
std::size_t retrace_width(std::size_t width, std::size_t blocks, bool towers) {
  if (towers) return width >= 16 && width <= 128 ? width * width * width * 6 / blocks : 0;
  return width >= kFirstRetry && width <= 4096 ? width * 8 : 0;
}

// Small trees are left to the other searches, whose answers are those of the `pusher` problem's tests.
std::optional<Answer> try_retracing(const Board& board, std::size_t blocks, std::size_t after_width) {
  const bool towers = blocks * 10 >= pile_cells(board).size() * 19;
  const std::size_t width = std::min({retrace_width(after_width, blocks, towers), kWidestRetrace, kMostLinks / blocks});
  if (width == 0 || !retrace::may_be_planted(board) || !search::tree_exceeds(board, kSmallTree)) return std::nullopt;
  return retrace::find_planted(board, towers ? retrace::kTowers : retrace::kShortWalks, width);
}

}  // namespace

// A beam search of growing width takes turns with a local search, and with a beam that retraces how the generator plays
// backwards. An exhaustive search comes last, so the solver is complete.
std::optional<Answer> solve_reference(const Board& board) {
  const std::size_t blocks = count_blocks(board);
  if (blocks == 0) return Answer{};
  Board grudges = empty_board(board.rows, board.columns);
  int noisy_runs = 0;
  search::Repair repair;  // Made late, so that a tiny board does not pay for it.
  const std::size_t widest = std::min(kBeamBytes / search::position_bytes(board), kMostLinks / blocks);
  for (std::size_t width = 8; width <= widest; width *= 2) {
    for (int run = 0; run < runs_at(width); ++run) {
      const search::Finding finding = run == 0 ? search::beam_search(board, width)
                                               : search::beam_search(board, width, with_noise(grudges, ++noisy_runs));
      if (finding.answer || finding.exhausted) return finding.answer;
      blame(grudges, finding.leftovers);
      if (width < kFirstRetry) continue;
      if (!repair) repair = search::start_repair(board);
      if (std::optional<Answer> answer = repair(repair_moves(width, blocks))) return answer;
    }
    if (std::optional<Answer> answer = try_retracing(board, blocks, width)) return answer;
    // A small board that has come this far misleads the estimate, but its whole tree may be within reach.
    if (width == 512 && blocks <= 100) {
      const search::Finding finding = search::exhaustive_search(board, 18, 3'000'000);
      if (finding.answer || finding.exhausted) return finding.answer;
    }
  }
  return search::exhaustive_search(board, kDeadEndBits).answer;
}

}  // namespace pusher
