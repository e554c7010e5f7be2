#include "checker/pusher/judge.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "checker/pusher/drawing.hpp"
#include "checker/pusher/testing.hpp"

namespace pusher {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string reason(const std::string& output) { return judge_text(kSample, output).reason; }

TEST(PusherJudge, AgreesWithTheKnownAnswers) {
  struct Known {
    std::string name;
    std::string input;
    std::string output;
    bool right;
  };
  const std::string sample(kSample);
  const std::vector<Known> cases{
      {"statement sample", sample, "4\n1\nUDU\n", true},
      {"starting next to the pile that is pushed first", sample, "3\n1\nUDU\n", false},
      {"a different valid answer", "3\n3\n...\n...\na.a\n", "0\n2\nDL\n", true},
      {"its mirror image is valid too", "3\n3\n...\n...\na.a\n", "0\n0\nDR\n", true},
      {"CRLF, trailing blanks, no final newline", sample, "4 \r\n1\r\nUDU", true},
      {"all on one line", sample, "4 1 UDU\n", true},
      {"row and column swapped", sample, "1\n4\nUDU\n", false},
      {"start on a pile", sample, "5\n1\nUU\n", false},
      {"start outside", sample, "7\n1\nUDU\n", false},
      {"start beyond 64 bits", sample, "18446744073709551620\n1\nUDU\n", false},
      {"blocks left over", sample, "4\n1\nUD\n", false},
      {"a move after the board is clear walks off", sample, "4\n1\nUDUU\n", false},
      {"lower-case moves", sample, "4\n1\nudu\n", false},
      {"extra output", sample, "4\n1\nUDU\ndone\n", false},
      {"no output", sample, "", false},
      {"no gap", "3\n1\n.a.\n", "0\n0\nR\n", false},
      {"single block on the border", "3\n1\n..a\n", "0\n0\nR\n", true},
      {"a whole pile leaves the board in one push", "3\n1\n..z\n", "0\n0\nR\n", true},
      {"the pushed pile now touches the pusher", "4\n1\n..b.\n", "0\n0\nRR\n", false},
      {"solvable only through a pile of more than 26", "5\n1\nzz..a\n", "0\n3\nLRL\n", true},
      {"an empty board has no move token", "2\n2\n..\n..\n3\n1\n..a\n", "0\n0\n\n0\n0\nR\n", true},
      {"second case unanswered", sample + "3\n1\n..a\n", "4\n1\nUDU\n", false},
  };
  for (const Known& known : cases) {
    const Judgement judgement = judge_text(known.input, known.output);
    EXPECT_EQ(judgement.fault == Fault::None, known.right) << known.name;
    EXPECT_EQ(judgement.reason.empty(), known.right) << known.name;
  }
}

TEST(PusherJudge, NamesTheCaseMoveCellAndRule) {
  EXPECT_EQ(judge_text(input_of("..a") + input_of(".b.."), "0 0 R 0 3 LL").reason,
            "case 2, move 2 (L): the pile at row 0, column 0 touches the pusher");
  EXPECT_EQ(reason("4 1 UL"),
            "case 1, move 2 (L): no pile lies ahead of row 2, column 1, so the pusher walks off the board");
  EXPECT_EQ(reason("4 1 UDUU"),
            "case 1, move 4 (U): the board is already clear, so the pusher walks off it from row 1, column 1");
  EXPECT_EQ(reason("4 1 UD"), "case 1: 1 block is left after 2 moves, at row 1, column 1");
  EXPECT_EQ(reason("4 1 U"), "case 1: 2 blocks are left after 1 move, in 2 piles, the first at row 1, column 1");
  EXPECT_EQ(reason("5 1 U"), "case 1: the start at row 5, column 1 is on a pile");
  EXPECT_EQ(reason("4 3 U"), "case 1: the start column '3' is off the board, whose columns run from 0 to 2");
  EXPECT_EQ(reason("4 1 Ud"), "case 1, move 2: 'd' is not one of U, D, L and R");
  EXPECT_EQ(reason("4 1"), "case 1: the output ends before the moves");
  EXPECT_EQ(reason("4 1 UDU done"), "case 1: the last board is clear, but the output goes on with 'done'");
}

TEST(PusherJudge, ReadsTheStartByValue) {
  for (const std::string& row : {"+4"s, "004"s, std::string(10'000, '0') + "4"}) EXPECT_EQ(reason(row + " 1 UDU"), "");
  EXPECT_EQ(judge_text(input_of("..a"), "-0 +0 R").reason, "");
  for (const std::string row : {"4.0", "4,", "0x4", "+", "-", "+-4", "4-", "4e0"}) {
    EXPECT_EQ(judge_text(kSample, row + " 1 UDU").fault, Fault::BadStart) << row;
  }
  for (const std::string row : {"-4", "-1", "7", "260", "4294967300", "18446744073709551620"}) {
    EXPECT_EQ(judge_text(kSample, row + " 1 UDU").fault, Fault::StartOutside) << row;
  }
}

TEST(PusherJudge, TakesTheMovesAsOneToken) {
  EXPECT_EQ(judge_text(kSample, "4 1 U D U").fault, Fault::BlocksLeft);
  EXPECT_EQ(judge_text(kSample, "4 1UDU").fault, Fault::BadStart);
}

TEST(PusherJudge, SkipsOnlyALeadingBom) {
  const std::string bom = "\xEF\xBB\xBF";
  EXPECT_EQ(reason(bom + "4 1 UDU"), "");
  EXPECT_NE(reason(bom + bom + "4 1 UDU"), "");
  EXPECT_NE(reason(" " + bom + "4 1 UDU"), "");
  EXPECT_NE(reason(bom.substr(0, 2) + "4 1 UDU"), "");
}

TEST(PusherJudge, GivesAnEmptyBoardAStartAndNoMoves) {
  const std::string input = input_of("../..") + input_of(".") + input_of("..a") + input_of(".");
  EXPECT_EQ(judge_text(input, "1 1 0 0 0 0 R 0 0").reason, "");
  EXPECT_EQ(judge_text(input, "1 1 U 0 0 0 0 R 0 0").fault, Fault::BadStart);
  EXPECT_EQ(judge_text(input, "2 1 0 0 0 0 R 0 0").fault, Fault::StartOutside);
  EXPECT_EQ(judge_text(input, "1 1 0 0 0 0 R 0 0 U").fault, Fault::ExtraOutput);
}

TEST(PusherJudge, KeepsMessagesShortAndPrintable) {
  const std::string flood(1'000'000, '\x1b');
  for (const std::string& output : {"4 1 UDU\0"s, "4\0 1 UDU"s, "4 1 UDU \0"s, "4 1 \xff"s, flood, "4 1 UDU " + flood,
                                    std::string(1'000'000, '9'), "4 1 " + std::string(1'000'000, 'U')}) {
    EXPECT_THAT(reason(output), testing::MatchesRegex("case 1[ -~]{10,200}"));
  }
}

TEST(PusherJudge, ReadsTokensAcrossItsBuffer) {
  for (std::size_t blanks = 4085; blanks < 4100; ++blanks) EXPECT_EQ(reason(std::string(blanks, ' ') + "04 1 UDU"), "");
}

TEST(PusherDrawing, MarksThePusherAndTheOffendingPile) {
  EXPECT_EQ(draw_board(judge_text(input_of("..c./a..."), "0 0 RR")),
            "    0  1  2  3\n"
            " 0  .  .  @ [b]\n"
            " 1  a  .  .  .\n"
            "@ the pusher   [ ] the pile that it touches   a-z 1 to 26 blocks\n");
}

TEST(PusherDrawing, WritesTallPilesAsNumbers) {
  EXPECT_EQ(draw_board(judge_text(input_of("zz..a"), "0 3 L")),
            "     0   1   2   3   4\n"
            " 0 [51]  @   .   .  [a]\n"
            "@ the pusher   [ ] left over   a-z 1 to 26 blocks   a number: that many blocks\n");
}

TEST(PusherDrawing, MarksOtherFaults) {
  EXPECT_THAT(draw_board(judge_text(input_of("a..."), "0 1 R")), HasSubstr(" 0  a  @  . [.]\n"));
  EXPECT_THAT(draw_board(judge_text(input_of("a..."), "0 0 R")), HasSubstr(" 0 [a] .  .  .\n[ ] the start"));
  EXPECT_THAT(draw_board(judge_text(input_of("a..."), "")), HasSubstr(" 0  a  .  .  .\na-z"));
}

}  // namespace
}  // namespace pusher
