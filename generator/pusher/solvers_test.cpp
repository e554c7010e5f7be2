// The reference solver, on generated boards.

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "checker/pusher/testing.hpp"
#include "generator/pusher/hard_boards.hpp"
#include "generator/pusher/survey.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/models.hpp"
#include "solvers/pusher/reference.hpp"
#include "solvers/pusher/retrace.hpp"

namespace pusher {
namespace {

TEST(PusherReference, ClearsLargePlantedBoards) {
  for (const Kind kind : {Kind::Scattered, Kind::Stacked}) {
    for (int blocks = 100; blocks <= 300; blocks += 25) {
      gavel::Random random(blocks);
      const std::string input = format_boards({plant_hard(random, {kind, kMaxSide, blocks}).board});
      EXPECT_EQ(judge_text(input, answer_all(input, solve_reference)).reason, "") << input;
    }
  }
}

// Guards the estimate without a clock: if it decays, boards come to need wider beams.
TEST(PusherReference, NeedsOnlyANarrowBeamAt250Blocks) {
  for (const Kind kind : {Kind::Scattered, Kind::Stacked}) {
    int solved = 0;
    for (int seed = 0; seed < 20; ++seed) {
      gavel::Random random(seed);
      solved += search::beam_search(plant_hard(random, {kind, kMaxSide, 250}).board, 64).answer ? 1 : 0;
    }
    EXPECT_GE(solved, 15);
  }
}

static_assert(kSmallTree >= kFairNodes, "retracing must not change the answers of the pusher problem's tests");

TEST(PusherReference, ClearsTowers) {
  for (int blocks = 80; blocks <= 120; blocks += 10) {
    gavel::Random random(blocks);
    const std::string input = format_boards({plant_hard(random, {Kind::Towers, kMaxSide, blocks}).board});
    EXPECT_EQ(judge_text(input, answer_all(input, solve_reference)).reason, "") << input;
  }
}

// Of 20 boards.
int retraced(Kind kind, int side, int blocks, const retrace::Model& model) {
  int solved = 0;
  for (int seed = 0; seed < 20; ++seed) {
    gavel::Random random(seed);
    const Board board = plant_hard(random, {kind, side, blocks}).board;
    EXPECT_TRUE(retrace::may_be_planted(board));
    if (const std::optional<Answer> answer = retrace::find_planted(board, model, 256)) {
      EXPECT_EQ(judge_text(format_boards({board}), format_answer(*answer)).reason, "");
      ++solved;
    }
  }
  return solved;
}

// Fails if the weights no longer match the features, or the odds no longer match the generator.
TEST(PusherRetrace, NeedsOnlyANarrowBeam) {
  EXPECT_GE(retraced(Kind::Towers, kMaxSide, 100, retrace::kTowers), 16);
  EXPECT_GE(retraced(Kind::Towers, 12, 40, retrace::kTowers), 16);
  EXPECT_GE(retraced(Kind::ShortWalks, kMaxSide, 50, retrace::kShortWalks), 12);
}

}  // namespace
}  // namespace pusher
