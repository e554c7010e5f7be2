#include "checker/pusher/picture.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "checker/pusher/testing.hpp"
#include "checker/pusher/timeline.hpp"

namespace pusher {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

pugi::xml_document replay_of(const std::string& input, const std::string& output) {
  const Judgement judgement = judge_text(input, output);
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(draw_replay(read_boards(input)[judgement.case_index], judgement, false).c_str()));
  return document;
}

// What a viewer without animation shows of one class.
pugi::xpath_node_set still(const pugi::xml_document& document, const std::string& style) {
  return document.select_nodes(("//*[@class='" + style + "'][not(ancestor::g[@opacity='0'])]").c_str());
}

std::vector<std::string> still_texts(const pugi::xml_document& document, const std::string& style) {
  std::vector<std::string> texts;
  for (const pugi::xpath_node& found : still(document, style)) texts.emplace_back(found.node().child_value());
  return texts;
}

TEST(PusherPicture, ShowsTheFailingCaseAtItsLastFrame) {
  const auto document = replay_of(input_of("..a") + input_of("zz..a/....c"), "0 0 R 0 3 LL");
  EXPECT_THAT(still_texts(document, "title"), ElementsAre("Case 2"));
  EXPECT_THAT(still_texts(document, "status"), ElementsAre("move 2 (L)"));
  EXPECT_THAT(still_texts(document, "count"), testing::UnorderedElementsAre("51", "1", "3"));
  EXPECT_EQ(still(document, "mark").size(), 1U);
}

TEST(PusherPicture, RingsEveryPileLeftOver) {
  EXPECT_EQ(still(replay_of(std::string(kSample), "4 1 U"), "mark").size(), 2U);
}

TEST(PusherPicture, ShowsTheFirstCaseOfARightAnswer) {
  const auto document = replay_of(input_of("..c") + input_of("a.."), "0 0 R 0 2 L");
  EXPECT_THAT(still_texts(document, "title"), ElementsAre("Case 1"));
  EXPECT_THAT(still_texts(document, "good"), ElementsAre("cleared in 1 move"));
  EXPECT_TRUE(still(document, "count").empty());
  EXPECT_TRUE(still(document, "mark").empty());
}

TEST(PusherPicture, KeepsMarkupInTheOutputAsText) {
  const auto document = replay_of(std::string(kSample), "<script>&]]>");
  EXPECT_THAT(document.child("svg").child_value("title"), HasSubstr("'<script>&]]>'"));
  EXPECT_TRUE(document.select_nodes("//script | //@href").empty());
}

// A browser silently drops an animation that breaks these rules.
TEST(PusherPicture, HasWellFormedKeyTimes) {
  const auto document = replay_of(input_of("bc..a/....."), "0 3 LRLU");
  const pugi::xpath_node_set animations = document.select_nodes("//*[@keyTimes]");
  EXPECT_GT(animations.size(), 10U);
  for (const pugi::xpath_node& found : animations) {
    std::istringstream list(found.node().attribute("keyTimes").value());
    std::vector<double> times;
    for (std::string time; std::getline(list, time, ';');) times.push_back(std::stod(time));
    const std::string values = found.node().attribute("values").value();
    EXPECT_EQ(times.size(), std::count(values.begin(), values.end(), ';') + 1U);
    EXPECT_TRUE(std::is_sorted(times.begin(), times.end()));
    EXPECT_EQ(times.front(), 0);
    EXPECT_LE(times.back(), 1);
  }
}

TEST(PusherPicture, ShowsOnlyTheEndOfALongReplay) {
  // The picture trusts its moves, so these need not follow on from each other.
  Board board = empty_board(kMaxSide, kMaxSide);
  board.heights.assign(board.heights.size(), kMaxLetter);
  Judgement judgement;
  judgement.start = Cell{0, 0};
  judgement.board = board;
  for (const Cell cell : all_cells(board)) {
    judgement.moves.push_back({Outcome::Pushes, kDirections[3], {cell.row, 0}, cell});
    push(judgement.board, judgement.moves.back());
  }
  EXPECT_EQ(make_timeline(board, judgement).moves.size(), kMostMovesShown);
  const std::string picture = draw_replay(board, judgement, false);
  EXPECT_LT(picture.size(), 600'000U);
  EXPECT_THAT(picture, HasSubstr("move 625 (R)"));
  EXPECT_THAT(picture, Not(HasSubstr("move 1 (R)")));
}

}  // namespace
}  // namespace pusher
