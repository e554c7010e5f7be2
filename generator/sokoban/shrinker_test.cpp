#include "generator/sokoban/shrinker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "checker/sokoban/rules.hpp"
#include "checker/sokoban/validator.hpp"
#include "generator/common/testing.hpp"
#include "generator/sokoban/cuts.hpp"
#include "generator/sokoban/profiles.hpp"

namespace gavel::sokoban {
namespace {

auto complexity(std::string_view text) {
  const Input input = parse(text);
  std::size_t keys = 0;
  for (const std::string& play : input.plays) keys += play.size();
  const std::vector<bool>& walls = input.board.walls;
  return std::tuple(input.plays.size(), walls.size(), keys, std::count(walls.begin(), walls.end(), true));
}

TEST(SokobanCuts, KeepAWinAWin) {
  const Input input = parse("6 2 1\n103002\n000000\n6 durrrr\n");
  EXPECT_EQ(format(started_later(input, 0, 4).value()), "6 2 1\n001302\n000000\n2 rr\n");
  EXPECT_EQ(format(ended_sooner(input, 0, 4).value()), "6 2 1\n103200\n000000\n4 durr\n");
  EXPECT_EQ(format(straightened(input, 0, {0, 3}).value()), "6 2 1\n103002\n000000\n4 rrrr\n");
  EXPECT_EQ(format(collapsed(input, Axis::kColumns, {3, 5}).value()), "4 2 1\n1032\n0000\n4 durr\n");
  EXPECT_EQ(format(collapsed(input, Axis::kRows, {1, 2}).value()), "6 1 1\n103002\n4 rrrr\n");
  EXPECT_FALSE(ended_sooner(input, 0, 2)) << "the target would lie under the box";
}

TEST(SokobanShrinker, OffersOnlyValidAndSimplerInputs) {
  for (const Profile& profile : profiles()) {
    for (const int size : {1, 3, 7}) {
      const std::string input = generate_input(profile, size, size);
      for (std::size_t index = 0; const auto candidate = shrink(input, index); ++index) {
        StrictReader reader(*candidate);
        ASSERT_NO_THROW(validate(reader)) << *candidate;
        ASSERT_LT(complexity(*candidate), complexity(input)) << input << "became\n" << *candidate;
      }
    }
  }
}

TEST(SokobanShrinker, BringsAMistakeDownFromTheLimits) {
  const auto ignoring_walls_shows = [](const std::string& text) {
    const Input input = parse(text);
    Board open = input.board;
    open.walls.assign(open.walls.size(), false);
    return std::ranges::any_of(input.plays,
                               [&](const auto& keys) { return wins(input.board, keys) != wins(open, keys); });
  };
  const Shrunk shrunk =
      shrink_fully(generate_input(profile_named("walls", profiles()), 1, kMaxSize), shrink, ignoring_walls_shows);
  const auto [plays, cells, keys, walls] = complexity(shrunk.input);
  EXPECT_TRUE(ignoring_walls_shows(shrunk.input));
  EXPECT_EQ(plays, 1U);
  EXPECT_LE(cells, 12U) << shrunk.input;
  EXPECT_LE(keys, 6U) << shrunk.input;
  EXPECT_LT(shrunk.calls, 1000U);
}

}  // namespace
}  // namespace gavel::sokoban
