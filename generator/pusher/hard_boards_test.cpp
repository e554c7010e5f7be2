#include "generator/pusher/hard_boards.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "checker/pusher/testing.hpp"
#include "solvers/pusher/position.hpp"

namespace pusher {
namespace {

TEST(PusherHardBoards, HoldTheBlocksAskedForAndARightAnswer) {
  for (const Kind kind : {Kind::Scattered, Kind::Stacked, Kind::ShortWalks, Kind::Towers}) {
    for (const int blocks : {1, 2, 50, 160, 320}) {
      gavel::Random random(blocks);
      const Planted planted = plant_hard(random, {kind, kMaxSide, blocks});
      EXPECT_EQ(count_blocks(planted.board), blocks);
      EXPECT_EQ(judge_text(format_boards({planted.board}), format_answer(planted.answer)).reason, "");
    }
  }
}

int cells_walked(const Planted& planted) {
  search::Position<search::Small> position(planted.board);
  position.pusher = planted.answer.start;
  int cells = 0;
  for (const char move : planted.answer.moves) {
    const search::Push push = find_push(position, direction_index(move));
    cells += std::abs(push.pile.row - push.from.row) + std::abs(push.pile.column - push.from.column);
    play(position, push);
  }
  return cells;
}

TEST(PusherHardBoards, ShortWalksAreShorter) {
  gavel::Random random(1);
  int stacked = 0;
  int shorter = 0;
  for (int board = 0; board < 20; ++board) {
    stacked += cells_walked(plant_hard(random, {Kind::Stacked, kMaxSide, 60}));
    shorter += cells_walked(plant_hard(random, {Kind::ShortWalks, kMaxSide, 60}));
  }
  EXPECT_LT(shorter, stacked * 9 / 10);
}

}  // namespace
}  // namespace pusher
