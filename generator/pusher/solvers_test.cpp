// The reference solver, on generated boards.

#include <gtest/gtest.h>

#include <string>

#include "checker/pusher/testing.hpp"
#include "generator/pusher/hard_boards.hpp"
#include "solvers/pusher/answer_all.hpp"
#include "solvers/pusher/beam.hpp"
#include "solvers/pusher/reference.hpp"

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

}  // namespace
}  // namespace pusher
