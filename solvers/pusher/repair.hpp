#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/position.hpp"

namespace pusher::search {

// Local search. It keeps one play that gets stuck, changes a move, and from there follows the old play where it can,
// forwards or backwards. Blocks that stay left over gain weight, until a play that takes them wins.
// It needs no estimate, and so solves the sparse boards that mislead the beam. It never proves anything.
class Repair {
 public:
  // `board` has a legal first move.
  explicit Repair(const Board& board);

  // Tries about `moves` more moves, going on from where the last call stopped.
  std::optional<Answer> run(std::int64_t moves);

 private:
  // The board in a frame of empty cells, so that no move needs a bounds check. A cell is row * kStride + column.
  static constexpr int kStride = 32;
  static constexpr int kCells = (kMaxSide + 2) * kStride;
  static constexpr std::array<int, 4> kSteps{-kStride, kStride, -1, 1};

  // Leaner than Position, and blocks have numbers, by which a pile is known again wherever it was pushed.
  struct Piles {
    std::array<Mask, kStride> in_row{};
    std::array<Mask, kStride> in_column{};
    std::array<std::uint16_t, kCells> heights{};
    std::array<std::uint16_t, kCells> tops{};  // The block that the next push removes. The one below is one more.
    int blocks = 0;
  };

  struct Step {
    int cell;
    int direction;
    int block;
  };

  // The legal moves: a bit for each direction, and the cell of its pile.
  struct Options {
    Mask directions;
    std::array<int, 4> cells;
  };

  static int framed(Cell cell) { return (cell.row + 1) * kStride + cell.column + 1; }
  static Options options(const Piles& piles, int cell);
  Step push(Piles& piles, int cell, int direction) const;
  std::uint32_t random();
  bool branch_off();
  int choose(const Step& last, const Options& options);
  bool tail_costs_at_most(int limit);
  void adopt_tail();
  void reweigh();
  void move_fork();
  Answer answer() const;

  std::vector<Opening> openings_;
  std::array<std::uint8_t, kCells> pushes_out_{};  // The fewest that take a pile off the board. 0 in the frame.
  Piles start_;
  std::vector<Step> play_;
  std::vector<int> leftovers_;
  std::size_t fork_ = 0;  // The move of `play_` to change next.
  Piles at_fork_;
  std::vector<Step> tail_;  // The moves to replace those from the fork on.
  Piles after_tail_;
  std::vector<int> tail_leftovers_;
  std::vector<int> successors_;  // By block: the one taken next, in the last adopted play that went on from it.
  std::vector<int> weights_;     // By block: what leaving it costs beyond the usual.
  std::int64_t trials_ = 0;
  std::uint64_t seed_ = 1;
};

}  // namespace pusher::search
