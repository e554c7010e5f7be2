#include "solvers/pusher/repair.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "solvers/pusher/position.hpp"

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

template <typename Size>
class Repairer {
 public:
  explicit Repairer(const Board& board);
  std::optional<Answer> operator()(std::int64_t moves);

 private:
  using Mask = typename Size::Mask;

  // The board in a frame of empty cells, so that no move needs a bounds check. A cell is row * kStride + column.
  static constexpr int kStride = Size::kMaskBits;
  static constexpr int kCells = (Size::kSide + 2) * kStride;
  static constexpr std::array<int, 4> kSteps{-kStride, kStride, -1, 1};

  // Leaner than Position, and blocks have numbers, by which a pile is known again wherever it was pushed.
  struct Piles {
    std::array<Mask, kStride> in_row{};
    std::array<Mask, kStride> in_column{};
    typename Size::template Counts<kCells> heights;
    typename Size::template Counts<kCells> tops;  // The block that the next push removes. The one below is one more.
    int blocks = 0;

    explicit Piles(const Board& board) : heights((board.rows + 2) * kStride), tops((board.rows + 2) * kStride) {}
  };

  struct Step {
    int cell;
    int direction;
    int block;
  };

  // The legal moves: a bit for each direction, and the cell of its pile.
  struct Options {
    std::uint32_t directions;
    std::array<int, 4> cells;
  };

  static int framed(Cell cell) { return (cell.row + 1) * kStride + cell.column + 1; }
  Options options(const Piles& piles, int cell) const;
  Step push(Piles& piles, int cell, int direction) const;
  std::uint32_t random();
  bool branch_off();
  int choose(const Step& last, const Options& options);
  bool tail_costs_at_most(int limit);
  void adopt_tail();
  void reweigh();
  void move_fork();
  Answer answer() const;

  int rows_;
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

template <typename Size>
Repairer<Size>::Repairer(const Board& board)
    : rows_(board.rows), openings_(openings(board)), start_(board), at_fork_(board), after_tail_(board) {
  for (const Cell cell : all_cells(board)) {
    pushes_out_[framed(cell)] = static_cast<std::uint8_t>(1 + to_edge(cell, board.rows, board.columns));
  }
  for (const Cell cell : pile_cells(board)) {
    start_.in_row[cell.row + 1] |= Mask{2} << cell.column;
    start_.in_column[cell.column + 1] |= Mask{2} << cell.row;
    start_.heights[framed(cell)] = board[cell];
    start_.tops[framed(cell)] = start_.blocks;
    start_.blocks += board[cell];
  }
  at_fork_ = start_;
  // Merged piles run on into the numbers of others, which blurs the guidance and harms nothing else.
  successors_.assign(2 * static_cast<std::size_t>(start_.blocks), -1);
  weights_.assign(successors_.size(), 0);
}

template <typename Size>
std::optional<Answer> Repairer<Size>::operator()(std::int64_t moves) {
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
template <typename Size>
inline typename Repairer<Size>::Options Repairer<Size>::options(const Piles& piles, int cell) const {
  const int row = cell / kStride;
  const int column = cell % kStride;
  const auto before = [](Mask line, int at) { return highest_bit((line & ((Mask{1} << at) - 1)) | 1); };
  const auto after = [](Mask line, int at, int last) { return lowest_bit(line >> at << at | Mask{2} << last); };
  Options result{
      0,
      {before(piles.in_column[column], row) * kStride + column,
       after(piles.in_column[column], row, rows_) * kStride + column, row * kStride + before(piles.in_row[row], column),
       row * kStride + after(piles.in_row[row], column, Size::kSide)}};
  const auto bit = [&](int direction) {
    const int pile = result.cells[direction];
    return (std::uint32_t{piles.heights[pile] != 0} & std::uint32_t{pile != cell + kSteps[direction]}) << direction;
  };
  result.directions = bit(0) | bit(1) | bit(2) | bit(3);
  return result;
}

template <typename Size>
inline typename Repairer<Size>::Step Repairer<Size>::push(Piles& piles, int cell, int direction) const {
  const int behind = cell + kSteps[direction];
  const int rest = pushes_out_[behind] > 0 ? piles.heights[cell] - 1 : 0;
  const Step step{cell, direction, piles.tops[cell]};
  piles.blocks -= piles.heights[cell] - rest;
  piles.heights[cell] = 0;
  piles.in_row[cell / kStride] ^= Mask{1} << cell % kStride;
  piles.in_column[cell % kStride] ^= Mask{1} << cell / kStride;
  if (rest > 0) {
    if (rest > piles.heights[behind]) piles.tops[behind] = step.block + 1;
    piles.heights[behind] += rest;
    piles.in_row[behind / kStride] |= Mask{1} << behind % kStride;
    piles.in_column[behind % kStride] |= Mask{1} << behind / kStride;
  }
  return step;
}

template <typename Size>
inline std::uint32_t Repairer<Size>::random() {
  seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
  return static_cast<std::uint32_t>(seed_ >> 32);
}

// Starts the tail with another move than the play has at the fork, if there is one.
template <typename Size>
bool Repairer<Size>::branch_off() {
  int cell = 0;
  int direction = 0;
  if (fork_ == 0) {
    const Opening& opening = openings_[random() % openings_.size()];
    direction = opening.direction;
    cell = framed(opening.start) + 2 * kSteps[direction];
  } else {
    const Options next = options(at_fork_, play_[fork_ - 1].cell);
    const std::uint32_t others = next.directions & ~(1U << play_[fork_].direction);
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

template <typename Size>
inline int Repairer<Size>::choose(const Step& last, const Options& options) {
  if ((options.directions & (options.directions - 1)) == 0) return lowest_bit(options.directions);
  const std::uint32_t chance = random();
  int best = std::numeric_limits<int>::min();
  for (std::uint32_t rest = options.directions; rest != 0; rest &= rest - 1) {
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
template <typename Size>
bool Repairer<Size>::tail_costs_at_most(int limit) {
  tail_leftovers_.clear();
  for (int row = 1; row <= rows_; ++row) {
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

template <typename Size>
void Repairer<Size>::adopt_tail() {
  play_.resize(fork_);
  for (const Step& step : tail_) {
    if (!play_.empty()) successors_[play_.back().block] = step.block;
    play_.push_back(step);
  }
  leftovers_.swap(tail_leftovers_);
}

template <typename Size>
void Repairer<Size>::reweigh() {
  if (++trials_ % kTrialsPerStep == 0) {
    for (const int block : leftovers_) weights_[block] += kWeightStep;
  }
  if (trials_ % kTrialsPerDecay == 0) {
    for (int& weight : weights_) weight = weight * 9 / 10;
  }
}

// The fork sweeps the play from start to end, over and over.
template <typename Size>
void Repairer<Size>::move_fork() {
  if (fork_ == 0 && random() % kOpeningTrials != 0) return;
  push(at_fork_, play_[fork_].cell, play_[fork_].direction);
  if (++fork_ < play_.size()) return;
  fork_ = 0;
  at_fork_ = start_;
}

template <typename Size>
Answer Repairer<Size>::answer() const {
  const int start = play_[0].cell - 2 * kSteps[play_[0].direction];
  Answer result{{start / kStride - 1, start % kStride - 1}, ""};
  for (const Step& step : play_) result.moves += kDirections[step.direction].letter;
  return result;
}

}  // namespace

Repair start_repair(const Board& board) {
  return is_small(board) ? Repair(Repairer<Small>(board)) : Repair(Repairer<Large>(board));
}

}  // namespace pusher::search
