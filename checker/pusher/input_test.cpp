#include "checker/pusher/input.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "checker/pusher/testing.hpp"

namespace pusher {
namespace {

using testing::StartsWith;

template <typename Read>
std::string fault_of(Read read) {
  try {
    read();
    return "";
  } catch (const gavel::InputError& error) {
    return error.what();
  }
}

std::string lenient_fault(const std::string& input) {
  return fault_of([&] { read_boards(input); });
}

std::string strict_fault(const std::string& input) {
  gavel::StrictReader reader(input);
  return fault_of([&] { validate_input(reader); });
}

TEST(PusherInput, ReadsColumnsBeforeRows) {
  const std::string input = "3\n2\n..a\nz.b\n";
  const Board board = read_boards(input).at(0);
  EXPECT_EQ(board.rows, 2);
  EXPECT_EQ(board.columns, 3);
  EXPECT_THAT(board.heights, testing::ElementsAre(0, 0, 1, 26, 0, 2));
  EXPECT_EQ(format_boards({board, board}), input + input);
}

TEST(PusherInput, BothReadersTakeTheLimits) {
  std::string input = "1\n1\na\n25\n25\n";
  for (int row = 0; row < 25; ++row) input += std::string(25, 'z') + '\n';
  EXPECT_EQ(lenient_fault(input), "");
  EXPECT_EQ(strict_fault(input), "");
}

TEST(PusherInput, BothReadersNameTheLineOfAFault) {
  for (const auto& [input, line] : {std::pair{"", "line 1: "},
                                    {"101\n1\n", "line 1: "},
                                    {"3\n0\n", "line 2: "},
                                    {"3\n101\n", "line 2: "},
                                    {"3\n2\n..a\n..\n", "line 4: "},
                                    {"3\n1\n..A\n", "line 3: "},
                                    {"3\n1\n..a\nx\n", "line 4: "}}) {
    EXPECT_THAT(lenient_fault(input), StartsWith(line)) << input;
    EXPECT_THAT(strict_fault(input), StartsWith(line)) << input;
  }
}

TEST(PusherInput, OnlyTheValidatorRefusesABoardPast25) {
  const std::string input = "26\n1\n" + std::string(26, 'a') + "\n";
  EXPECT_EQ(lenient_fault(input), "");
  EXPECT_THAT(strict_fault(input), StartsWith("line 1: "));
}

TEST(PusherInput, OnlyTheValidatorMindsLayoutAndEmptyBoards) {
  for (const char* input : {"3 1 ..a\n", "3\r\n1\r\n..a\r\n", "3\n1\n..a", "3\n1\n..a\n\n", "03\n1\n..a\n",
                            "\357\273\2773\n1\n..a\n", "3\n1\n..a\n1\n1\n.\n"}) {
    EXPECT_EQ(lenient_fault(input), "") << input;
    EXPECT_NE(strict_fault(input), "") << input;
  }
}

}  // namespace
}  // namespace pusher
