// Holds independent implementations of the rules against each other. One file, since RapidCheck compiles slowly.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "checker/pusher/testing.hpp"
#include "solvers/common/testing.hpp"
#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/exhaustive.hpp"
#include "solvers/pusher/plain.hpp"
#include "solvers/pusher/position.hpp"
#include "solvers/pusher/reference.hpp"
#include "solvers/pusher/repair.hpp"

namespace pusher {
namespace {

int draw(int low, int high) { return *gavel::any_between(low, high); }

// Not planted, so that many have no solution. Piles crowd into a few lines, or nearly none would have one.
Board random_board() {
  const int rows = draw(1, 7);
  Board board = empty_board(rows, draw(1, 7));
  Cell cell;
  for (int piles = draw(1, 9); piles > 0; --piles) {
    if (draw(0, 1) == 0) {
      cell.row = draw(0, board.rows - 1);
    } else {
      cell.column = draw(0, board.columns - 1);
    }
    board[cell] = *rc::gen::element(1, 1, 1, 1, 2, 2, 3, 26);
  }
  RC_LOG() << format_boards({board});
  return board;
}

// The statement, word for word, on a different representation.
bool naive_replay(const Board& board, const Answer& answer) {
  std::map<std::pair<int, int>, int> piles;
  for (const Cell cell : pile_cells(board)) piles[{cell.row, cell.column}] = board[cell];
  int row = answer.start.row;
  int column = answer.start.column;
  const auto on_board = [&](int r, int c) { return 0 <= r && r < board.rows && 0 <= c && c < board.columns; };
  if (!on_board(row, column) || piles.contains({row, column})) return false;
  for (const char move : answer.moves) {
    const int down = (move == 'D') - (move == 'U');
    const int right = (move == 'R') - (move == 'L');
    int steps = 0;
    for (; !piles.contains({row, column}); ++steps) {
      row += down;
      column += right;
      if (!on_board(row, column)) return false;
    }
    if (steps == 1) return false;
    const int rest = piles.extract({row, column}).mapped() - 1;
    if (rest > 0 && on_board(row + down, column + right)) piles[{row + down, column + right}] += rest;
  }
  return piles.empty();
}

void maybe_damage(Answer& answer) {
  const int place = draw(0, static_cast<int>(answer.moves.size()));
  const std::string letter(1, "UDLR"[draw(0, 3)]);
  const int damage = draw(0, 5);
  if (damage == 0) answer.start.row += draw(-2, 2);
  if (damage == 1) answer.start.column += draw(-2, 2);
  if (damage == 2) answer.moves.insert(place, letter);
  if (damage == 3) answer.moves.erase(place, 1);
  if (damage == 4) answer.moves.replace(place, 1, letter);
}

TEST(PusherProperties, JudgeAgreesWithANaiveReplay) {
  std::map<Fault, int> seen;
  gavel::expect_property(4000, [&] {
    const Board board = random_board();
    Answer answer = solve_plain(board).value_or(Answer{{board.rows / 2, board.columns / 2}, "LR"});
    maybe_damage(answer);
    const Fault fault = judge_text(format_boards({board}), format_answer(answer)).fault;
    ++seen[fault];
    RC_ASSERT((fault == Fault::None) == naive_replay(board, answer));
  });
  for (const Fault fault :
       {Fault::None, Fault::StartOutside, Fault::StartOnPile, Fault::IllegalMove, Fault::BlocksLeft}) {
    EXPECT_GT(seen[fault], 20) << static_cast<int>(fault);
  }
}

TEST(PusherProperties, SolversAgreeOnWhichBoardsHaveASolution) {
  constexpr int kRuns = 4000;
  int solvable = 0;
  int repairs = 0;
  gavel::expect_property(kRuns, [&] {
    const Board board = random_board();
    const std::optional<Answer> plain = solve_plain(board);
    solvable += plain ? 1 : 0;
    // So small a memory makes the exhaustive search overwrite its entries.
    for (const auto& answer : {plain, solve_reference(board), search::exhaustive_search(board, 2).answer}) {
      RC_ASSERT(answer.has_value() == plain.has_value());
      if (answer) RC_ASSERT(naive_replay(board, *answer));
    }
    if (plain) RC_ASSERT_FALSE(search::beam_search(board, 1).exhausted);
    if (plain) RC_ASSERT_FALSE(search::exhaustive_search(board, 2, 3).exhausted);
    if (search::openings(board).empty()) return;
    if (const std::optional<Answer> repaired = search::start_repair(board)(2000)) {
      ++repairs;
      RC_ASSERT(naive_replay(board, *repaired));
    }
  });
  EXPECT_GT(solvable, kRuns / 5);
  EXPECT_LT(solvable, kRuns * 4 / 5);
  EXPECT_GT(repairs, solvable * 9 / 10);
}

}  // namespace
}  // namespace pusher
