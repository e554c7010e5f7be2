#include "solvers/pusher/repair.hpp"

#include <algorithm>
#include <limits>

namespace pusher::search {
namespace {

// The cost of a play, by the blocks that it leaves.
constexpr int kBlockCost = 100;
constexpr int kSlack = 110;  // The chance to adopt a worse play halves with each such loss.
constexpr int kWeightStep = 10;
constexpr int kTrialsPerStep = 4;
constexpr int kTrialsPerDecay = 120;
constexpr int kOpeningTrials = 4;  // For each trial of a later move.

// The appeal of a move, to which chance adds up to 255.
constexpr int kFollowsAppeal = 300;
constexpr int kPrecedesAppeal = 125;
constexpr int kTallAppeal = 35;
constexpr int kDeadEndAppeal = -2500;
constexpr int kWeightAppeal = 28;

}  // namespace

Repair::Repair(const Board& board) : openings_(openings(board)) {
  for (const Cell cell : all_cells(board)) {
    pushes_out_[framed(cell)] = static_cast<std::uint8_t>(1 + to_edge(cell, board.rows, board.columns));
  }
  for (const Cell cell : pile_cells(board)) {
    start_.in_row[cell.row + 1] |= Mask{2} << cell.column;
    start_.in_column[cell.column + 1] |= Mask{2} << cell.row;
    start_.heights[framed(cell)] = static_cast<std::uint16_t>(board[cell]);
    start_.tops[framed(cell)] = static_cast<std::uint16_t>(start_.blocks);
    start_.blocks += board[cell];
  }
  at_fork_ = start_;
  // Merged piles run on into the numbers of others, which blurs the guidance and harms nothing else.
  successors_.assign(2 * static_cast<std::size_t>(start_.blocks), -1);
  weights_.assign(successors_.size(), 0);
}

std::optional<Answer> Repair::run(std::int64_t moves) {
  for (; moves > 0; move_fork()) {
    --moves;
    if (!branch_off()) continue;
    for (;; --moves) {
      const Options next = options(after_tail_, tail_.back().cell);
      if (next.directions == 0) break;
      const int direction = choose(tail_.back(), next);
      tail_.push_back(push(after_tail_, next.cells[direction], direction));
    }
    if (after_tail_.blocks == 0) {
      adopt_tail();
      return answer();
    }
    int limit = kSlack * lowest_bit(random() | 1U << 31) + static_cast<int>(random() % kSlack);
    for (const int block : leftovers_) limit += kBlockCost + weights_[block];
    if (tail_costs_at_most(play_.empty() ? std::numeric_limits<int>::max() : limit)) adopt_tail();
    reweigh();
  }
  return std::nullopt;
}

// Without branches, which would be mispredicted. A walk that meets no pile ends in the frame.
inline Repair::Options Repair::options(const Piles& piles, int cell) {
  const int row = cell / kStride;
  const int column = cell % kStride;
  const auto before = [](Mask line, int at) { return highest_bit((line & ((Mask{1} << at) - 1)) | 1); };
  const auto after = [](Mask line, int at) { return lowest_bit(line >> at << at | Mask{2} << kMaxSide); };
  Options result{
      0,
      {before(piles.in_column[column], row) * kStride + column, after(piles.in_column[column], row) * kStride + column,
       row * kStride + before(piles.in_row[row], column), row * kStride + after(piles.in_row[row], column)}};
  const auto bit = [&](int direction) {
    const int pile = result.cells[direction];
    return (Mask{piles.heights[pile] != 0} & Mask{pile != cell + kSteps[direction]}) << direction;
  };
  result.directions = bit(0) | bit(1) | bit(2) | bit(3);
  return result;
}

inline Repair::Step Repair::push(Piles& piles, int cell, int direction) const {
  const int behind = cell + kSteps[direction];
  const int rest = pushes_out_[behind] > 0 ? piles.heights[cell] - 1 : 0;
  const Step step{cell, direction, piles.tops[cell]};
  piles.blocks -= piles.heights[cell] - rest;
  piles.heights[cell] = 0;
  piles.in_row[cell / kStride] ^= Mask{1} << cell % kStride;
  piles.in_column[cell % kStride] ^= Mask{1} << cell / kStride;
  if (rest > 0) {
    if (rest > piles.heights[behind]) piles.tops[behind] = static_cast<std::uint16_t>(step.block + 1);
    piles.heights[behind] += rest;
    piles.in_row[behind / kStride] |= Mask{1} << behind % kStride;
    piles.in_column[behind % kStride] |= Mask{1} << behind / kStride;
  }
  return step;
}

inline std::uint32_t Repair::random() {
  seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
  return static_cast<std::uint32_t>(seed_ >> 32);
}

// Starts the tail with another move than the play has at the fork, if there is one.
bool Repair::branch_off() {
  int cell = 0;
  int direction = 0;
  if (fork_ == 0) {
    const Opening& opening = openings_[random() % openings_.size()];
    direction = opening.direction;
    cell = framed(opening.start) + 2 * kSteps[direction];
  } else {
    const Options next = options(at_fork_, play_[fork_ - 1].cell);
    const Mask others = next.directions & ~(Mask{1} << play_[fork_].direction);
    if (others == 0) return false;
    do {
      direction = static_cast<int>(random() % 4);
    } while ((others >> direction & 1) == 0);
    cell = next.cells[direction];
  }
  after_tail_ = at_fork_;
  tail_.assign(1, push(after_tail_, cell, direction));
  return true;
}

inline int Repair::choose(const Step& last, const Options& options) {
  if ((options.directions & (options.directions - 1)) == 0) return lowest_bit(options.directions);
  const std::uint32_t chance = random();
  int best = std::numeric_limits<int>::min();
  for (Mask rest = options.directions; rest != 0; rest &= rest - 1) {
    const int direction = lowest_bit(rest);
    const int cell = options.cells[direction];
    const int block = after_tail_.tops[cell];
    const bool tall = after_tail_.heights[cell] > 1;
    const Mask across = after_tail_.in_row[cell / kStride] & ~(Mask{7} << cell % kStride >> 1);
    const Mask down = after_tail_.in_column[cell % kStride] & ~(Mask{7} << cell / kStride >> 1);
    const int appeal = static_cast<int>(chance >> 8 * direction & 255) + weights_[block] * kWeightAppeal / 256 +
                       kFollowsAppeal * (successors_[last.block] == block) +
                       kPrecedesAppeal * (successors_[block] == last.block) + kTallAppeal * tall +
                       kDeadEndAppeal * ((across | down) == 0);
    best = std::max(best, appeal * 4 + direction);
  }
  return best & 3;
}

// Lists the blocks that the tail leaves, and gives up once they cost more than `limit`. Of a pile near an edge, only as
// many count as it takes pushes to go over it.
bool Repair::tail_costs_at_most(int limit) {
  tail_leftovers_.clear();
  for (int row = 1; row <= kMaxSide; ++row) {
    for (Mask rest = after_tail_.in_row[row]; rest != 0; rest &= rest - 1) {
      const int cell = row * kStride + lowest_bit(rest);
      const int top = after_tail_.tops[cell];
      for (int block = top; block < top + std::min<int>(after_tail_.heights[cell], pushes_out_[cell]); ++block) {
        limit -= kBlockCost + weights_[block];
        if (limit < 0) return false;
        tail_leftovers_.push_back(block);
      }
    }
  }
  return true;
}

void Repair::adopt_tail() {
  play_.resize(fork_);
  for (const Step& step : tail_) {
    if (!play_.empty()) successors_[play_.back().block] = step.block;
    play_.push_back(step);
  }
  leftovers_.swap(tail_leftovers_);
}

void Repair::reweigh() {
  if (++trials_ % kTrialsPerStep == 0) {
    for (const int block : leftovers_) weights_[block] += kWeightStep;
  }
  if (trials_ % kTrialsPerDecay == 0) {
    for (int& weight : weights_) weight = weight * 9 / 10;
  }
}

// The fork sweeps the play from start to end, over and over.
void Repair::move_fork() {
  if (fork_ == 0 && random() % kOpeningTrials != 0) return;
  push(at_fork_, play_[fork_].cell, play_[fork_].direction);
  if (++fork_ < play_.size()) return;
  fork_ = 0;
  at_fork_ = start_;
}

Answer Repair::answer() const {
  const int start = play_[0].cell - 2 * kSteps[play_[0].direction];
  Answer result{{start / kStride - 1, start % kStride - 1}, ""};
  for (const Step& step : play_) result.moves += kDirections[step.direction].letter;
  return result;
}

}  // namespace pusher::search
