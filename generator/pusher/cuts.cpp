#include "generator/pusher/cuts.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "checker/pusher/rules.hpp"
#include "generator/common/shrinker.hpp"
#include "generator/pusher/rewind.hpp"
#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/position.hpp"

namespace pusher {
namespace {

using gavel::Span;

// Up to this many piles or lines, cuts are also tried in pairs, since one alone often leaves no solution.
constexpr std::size_t kFewEnoughForPairs = 8;

Board without_lines(const Board& board, Span rows, Span columns) {
  const auto within = [](Span span, std::size_t index) { return index >= span.begin && index < span.end; };
  Board rest{board.rows - static_cast<int>(rows.end - rows.begin),
             board.columns - static_cast<int>(columns.end - columns.begin),
             {}};
  for (const Cell cell : all_cells(board)) {
    if (!within(rows, cell.row) && !within(columns, cell.column)) rest.heights.push_back(board[cell]);
  }
  return rest;
}

std::optional<Answer> quick_answer(const Board& board) {
  for (std::size_t width = 8; width <= 512; width *= 4) {
    const search::Finding finding = search::beam_search(board, width);
    if (finding.answer || finding.exhausted) return finding.answer;
  }
  return std::nullopt;
}

// The board that holds only what the first `count` moves remove.
Board opening_only(const std::vector<Board>& before, const std::vector<Move>& moves, std::size_t count) {
  Planted planted{empty_board(before[0].rows, before[0].columns)};
  while (count-- > 0) {
    const Undo undo{moves[count].to, direction_index(moves[count].direction.letter)};
    const int rest = before[count][undo.pile] - 1;
    rewind_move(planted, undo,
                planted.board.contains(undo.behind()) ? std::min(rest, blocks_behind(planted.board, undo)) : rest);
  }
  return planted.board;
}

// The two ends of a solution are boards that stay solvable, which few other bold cuts do.
void add_parts_of_solution(const Board& board, std::vector<Board>& cuts) {
  const std::optional<Answer> answer = quick_answer(board);
  if (!answer) return;
  std::vector<Board> before{board};
  std::vector<Move> moves;
  for (const char letter : answer->moves) {
    moves.push_back(plan_move(before.back(), moves.empty() ? answer->start : moves.back().to,
                              kDirections[direction_index(letter)]));
    before.push_back(before.back());
    push(before.back(), moves.back());
  }
  const auto add_ends = [&](std::size_t kept) {
    cuts.push_back(before[moves.size() - kept]);
    cuts.push_back(opening_only(before, moves, kept));
  };
  for (std::size_t kept = 1; kept * 2 <= moves.size(); kept *= 2) add_ends(kept);
  for (std::size_t dropped = moves.size() / 2; dropped > 0; dropped /= 2) add_ends(moves.size() - dropped);
}

void add_line_cuts(const Board& board, std::vector<Board>& cuts) {
  for (const Span rows : gavel::spans(board.rows)) cuts.push_back(without_lines(board, rows, {0, 0}));
  for (const Span columns : gavel::spans(board.columns)) cuts.push_back(without_lines(board, {0, 0}, columns));
  const std::size_t rows = board.rows;
  const std::size_t columns = board.columns;
  if (std::max(rows, columns) > kFewEnoughForPairs) return;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      cuts.push_back(without_lines(board, {row, row + 1}, {column, column + 1}));
  }
}

void add_first_moves(const Board& board, std::vector<Board>& cuts) {
  for (const search::Opening& opening : search::openings(board)) {
    push(cuts.emplace_back(board), plan_move(board, opening.start, kDirections[opening.direction]));
  }
}

void add_lower_piles(const Board& board, std::vector<Board>& cuts) {
  const std::vector<Cell> piles = pile_cells(board);
  for (const Cell pile : piles) {
    const int height = board[pile];
    for (const int lower : {0, 1, 2, height / 2, height - 1}) {
      if (lower < height) cuts.emplace_back(board)[pile] = lower;
    }
  }
  if (piles.size() > kFewEnoughForPairs) return;
  for (std::size_t first = 0; first < piles.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      Board& cut = cuts.emplace_back(board);
      --cut[piles[first]];
      --cut[piles[second]];
    }
  }
}

}  // namespace

std::vector<Board> simpler_boards(const Board& board) {
  if (count_blocks(board) == 0) return {};
  std::vector<Board> cuts;
  add_parts_of_solution(board, cuts);
  add_line_cuts(board, cuts);
  add_first_moves(board, cuts);
  add_lower_piles(board, cuts);

  std::vector<Board> distinct;
  for (Board& cut : cuts) {
    const bool legal = count_blocks(cut) > 0 && tallest_pile(cut) <= kMaxLetter;
    if (legal && std::find(distinct.begin(), distinct.end(), cut) == distinct.end()) distinct.push_back(std::move(cut));
  }
  return distinct;
}

}  // namespace pusher
