#include "checker/pusher/feedback.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "checker/common/input_error.hpp"
#include "checker/pusher/picture.hpp"
#include "checker/pusher/testing.hpp"

namespace pusher {
namespace {

Review review_of(const std::string& input, const std::string& output) {
  return {judge_text(input, output), Lines{4, 6}};
}

TEST(PusherFeedback, GivesTheKindOfMistakeAndNothingOfTheTest) {
  const std::string sample(kSample);
  EXPECT_EQ(team_message(review_of(sample + sample, "4 1 UDU")),
            "the program printed no answer for a case, but one exists");
  EXPECT_EQ(team_message(review_of(sample, "4 1")), "the output ends in the middle of an answer");
  EXPECT_EQ(team_message(review_of(sample, "3 1 U")), "a move goes towards a pile that touches the pusher");
  EXPECT_EQ(team_message(review_of(sample, "4 1 L")), "a move meets no pile, so the pusher walks off the board");
  EXPECT_EQ(team_message(review_of(sample, "4 1 UDUU")), "the moves go on after the board is clear");
  EXPECT_EQ(team_message(review_of(sample, "4 1 UD")), "blocks are left after the last move");
}

TEST(PusherFeedback, LocatesTheCaseAndTheMove) {
  const std::string input = std::string(kSample) + std::string(kSample);
  const Review review = review_of(input, "4 1 UDU\n4 1\nUL\n");
  EXPECT_EQ(location_text(read_cases(input), review), "output 3:2-3:2\ncase 2\ninput 10-18\nanswer 4-6\n");
  EXPECT_THAT(list_steps(review.judgement),
              testing::MatchesRegex(
                  "[0-9.]+ 2:1-2:3 the start\n[0-9.]+ 3:1 move 1 .U.\n[0-9.]+ 3:2-3:2 move 2 .L. is illegal\n"));
}

TEST(PusherLevels, AreReadAsTheGameWritesThem) {
  const std::vector<Board> wanted{board_of("..a/b..")};
  for (const char* text :
       {"x=3&y=2&board=..a,b..", "\xEF\xBB\xBFy=2&x=3&board=..ab..\r\n\r\n", "x=3&y=2&board=..a%2Cb..",
        "<param value=\"x=3&amp;y=2&amp;board=..a,b..\"><embed vars='x=3&y=2&board=..a,b..'>"}) {
    EXPECT_EQ(read_boards(text), wanted) << text;
  }
  for (const char* text :
       {"x=3&board=..a", "x=3&y=2&board=..a", "x=3&y=1&board=..A", "x=2&y=1&board=..a,", "x=101&y=1&board=a"})
    EXPECT_THROW(read_boards(text), gavel::InputError) << text;
}

}  // namespace
}  // namespace pusher
