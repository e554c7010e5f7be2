#include "solvers/pusher/reference.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "checker/pusher/testing.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/exhaustive.hpp"
#include "solvers/pusher/models.hpp"
#include "solvers/pusher/plain.hpp"
#include "solvers/pusher/repair.hpp"
#include "solvers/pusher/retrace.hpp"

namespace pusher {
namespace {

TEST(PusherSolvers, AnswerEveryCaseEmptyBoardsIncluded) {
  const std::string input = std::string(kSample) + input_of("../..") + input_of("zz..a") + input_of("./././z");
  for (const Solver solve : {solve_reference, solve_plain})
    EXPECT_EQ(judge_text(input, answer_all(input, solve)).reason, "");
}

TEST(PusherSolvers, NameTheFirstCaseWithoutASolution) {
  for (const Solver solve : {solve_reference, solve_plain}) {
    for (const char* rows : {"a", ".a.", "..b.", "aa/aa", "a../.../..a"}) {
      EXPECT_THAT([&] { answer_all(input_of("..a") + input_of(rows), solve); },
                  testing::ThrowsMessage<gavel::NoAnswer>(testing::StrEq("case 2: no solution")))
          << rows;
    }
  }
}

// Sparse planted boards on which beams of thousands of positions fail.
TEST(PusherReference, ClearsBoardsThatMisleadTheBeam) {
  const char* const boards[] = {
      "........................./...b....a.b............../.a.....b.b.....a...a.a.../........................./"
      "........aaa...a........../.b...................b.../........................./.a..................b..../"
      "...............a........./.a................b....../........................./.a.....a..........a....../"
      "........a...a........a.../....................ab.a./..a..........a.........../........................./"
      "........................./..................a.a..../.....................a.../..................b....../"
      "........................./.......a.a..a............/.............a......a..../........................./"
      ".........................",
      "........................./....................a.aa./........a......a........./........................./"
      "........................./..a...........a........a./........................./..a........a.a.........../"
      "....................b..../........................./..a..a.....a..ca.a.b...../....................a..../"
      "...............a.c.a.b.../..a....................../........................./....................a..../"
      ".....a.................../...a.......a...a........./........................./..a..a.b................./"
      "........................./...c...b...........a...../......a.a.............a../........................./"
      ".........................",
      "........................./...a.......a.a.........a./.b.................b..b../.....................b.../"
      ".a.a.......a...........b./........b....a.a.....a.../.a.a.............a...a.a./.b..b.ab................./"
      "........a........a.....b./...a...................../...........a.....a......./...........a.a.........a./"
      "........................./......a.a.c............../.................a......./........................./"
      "........a....a.a......a../...a..................a../................b......../............a.........a../"
      "..............b.a.a....../........................./..............a........../............a.a.aaa....../"
      ".........................",
  };
  for (const char* rows : boards) {
    const std::string input = input_of(rows);
    EXPECT_EQ(judge_text(input, answer_all(input, solve_reference)).reason, "") << input;
    EXPECT_TRUE(search::start_repair(board_of(rows))(30'000'000)) << input;
  }
}

TEST(PusherReference, ClearsTheLargestBoards) {
  Board board = empty_board(kLargestSide, kLargestSide);
  for (const Cell cell : {Cell{70, 99}, Cell{0, 99}, Cell{0, 31}, Cell{64, 31}, Cell{64, 2}}) board[cell] = 1;
  const std::string input = format_boards({board});
  EXPECT_EQ(judge_text(input, answer_all(input, solve_reference)).reason, "");
  EXPECT_TRUE(search::start_repair(board)(1'000'000));
  board[{50, 50}] = 1;
  EXPECT_FALSE(solve_reference(board));
}

TEST(PusherRepair, PushesOverEveryEdgeOfAFullSizeBoard) {
  for (const Cell cell : {Cell{0, 12}, Cell{24, 12}, Cell{12, 0}, Cell{12, 24}}) {
    Board board = empty_board(kMaxSide, kMaxSide);
    board[cell] = kMaxLetter;
    const std::optional<Answer> answer = search::start_repair(board)(1000);
    ASSERT_TRUE(answer);
    EXPECT_EQ(judge_text(format_boards({board}), format_answer(answer.value_or(Answer{}))).reason, "");
  }
}

TEST(PusherReference, ProvesThatABlockOutOfEveryLineIsLost) {
  Board board = empty_board(kMaxSide, kMaxSide);
  for (const Cell cell : all_cells(board))
    board[cell] = cell.row < 20 && cell.column < 20 && (cell.row + cell.column) % 2 == 0;
  board[{23, 23}] = 1;
  EXPECT_FALSE(solve_reference(board));
}

TEST(PusherRetrace, TakesOnlySmallBoardsWithAnEmptyBorder) {
  EXPECT_TRUE(retrace::may_be_planted(board_of("...../...a./.....")));
  EXPECT_FALSE(retrace::may_be_planted(board_of("...../....a/.....")));
  EXPECT_FALSE(retrace::may_be_planted(empty_board(kMaxSide + 1, 3)));
}

TEST(PusherRetrace, NeverPushesAPileOntoTheBorder) {
  EXPECT_TRUE(retrace::find_planted(board_of("......../.a...b../........"), retrace::kTowers, 8));
  const Board board = board_of("......./.a...b./.......");
  EXPECT_TRUE(solve_reference(board));
  EXPECT_FALSE(retrace::find_planted(board, retrace::kTowers, 8));
}

TEST(PusherRetrace, LeavesPilesPast26Alone) {
  Board board = board_of("......../.a...z../........");
  EXPECT_TRUE(retrace::may_be_planted(board));
  ++board[pile_cells(board).back()];
  EXPECT_FALSE(retrace::may_be_planted(board));
  EXPECT_FALSE(retrace::find_planted(board_of("........./..zz..a../........."), retrace::kTowers, 64));
}

TEST(PusherExhaustive, CountsTheMovesOfAllPlays) {
  const Board board = board_of("a...a");  // LR and RL.
  EXPECT_TRUE(search::tree_exceeds(board, 3));
  EXPECT_FALSE(search::tree_exceeds(board, 4));
}

}  // namespace
}  // namespace pusher
