#include "generator/linkgame/shrinker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "checker/linkgame/validator.hpp"
#include "generator/common/testing.hpp"
#include "generator/linkgame/profiles.hpp"
#include "solvers/linkgame/reference.hpp"

namespace gavel::linkgame {
namespace {

auto complexity(std::string_view input) {
  const std::vector<Case> cases = parse(input);
  std::size_t cells = 0, tiles = 0, patterns = 0, sum = 0, starts = 0, turns = 0;
  for (const Case& game : cases) {
    cells += game.cells.size();
    tiles += game.cells.size() - std::ranges::count(game.cells, kEmpty);
    patterns += std::set<Pattern>(game.cells.begin(), game.cells.end()).size();
    for (const Pattern cell : game.cells) sum += cell;
    starts += game.start_row * game.columns + game.start_column;
    turns += game.max_turns;
  }
  return std::tuple(cases.size(), cells, tiles, patterns, sum, starts, turns);
}

TEST(LinkgameShrinker, OffersOnlyValidAndSimplerInputs) {
  for (const Profile& profile : profiles()) {
    for (const int size : {1, 3, 9}) {
      const std::string input = generate_input(profile, size, size);
      for (std::size_t index = 0; const auto candidate = shrink(input, index); ++index) {
        StrictReader reader(*candidate);
        ASSERT_NO_THROW(validate(reader)) << *candidate;
        ASSERT_LT(complexity(*candidate), complexity(input)) << input << "became\n" << *candidate;
      }
    }
  }
}

TEST(LinkgameShrinker, EndsOnTheSimplestInput) {
  const std::string input = generate_input(profiles().front(), 1, 30);
  EXPECT_EQ(shrink_fully(input, shrink, [](const std::string&) { return true; }).input, "1\n1 1\n1\n1 1 0\n");
}

TEST(LinkgameShrinker, BringsAMistakeDownFromTheLimits) {
  const auto one_turn_too_many_shows = [](const std::string& input) {
    return std::ranges::any_of(parse(input), [](Case game) {
      const int links = count_links(game);
      ++game.max_turns;
      return count_links(game) != links;
    });
  };
  const Shrunk shrunk =
      shrink_fully(generate_input(profile_named("tight", profiles()), 1, kMaxSize), shrink, one_turn_too_many_shows);
  EXPECT_TRUE(one_turn_too_many_shows(shrunk.input));
  EXPECT_LE(std::get<1>(complexity(shrunk.input)), 12U) << shrunk.input;
  EXPECT_LT(shrunk.calls, 1000U);
}

}  // namespace
}  // namespace gavel::linkgame
