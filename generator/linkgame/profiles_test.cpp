#include "generator/linkgame/profiles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "checker/linkgame/validator.hpp"
#include "generator/common/testing.hpp"
#include "solvers/linkgame/reference.hpp"

namespace gavel::linkgame {
namespace {

auto generated(std::string_view name, std::uint64_t seed, int size) {
  return parse(generate_input(profile_named(name, profiles()), seed, size));
}

TEST(LinkgameProfiles, MakeValidInputs) {
  for (const Profile& profile : profiles()) {
    for (int seed = 0; seed <= 200; ++seed) {
      const int size = seed == 0 ? kMaxSize : 1 + seed % 25;
      const std::string input = generate_input(profile, seed, size);
      StrictReader reader(input);
      ASSERT_NO_THROW(validate(reader)) << profile.name << ", seed " << seed << ", size " << size;
    }
  }
}

TEST(LinkgameProfiles, AreThoseThatThePackageLists) {
  EXPECT_EQ(profiles_missing_from(GAVEL_SOURCE_DIR "/testdata/linkgame/generators/gavel.yaml", profiles()), "");
}

TEST(LinkgameProfiles, KeepTheirBytes) {
  const std::map<std::string_view, std::uint64_t> pinned = {
      {"mixed", 0x8ac0803a8ba481b7}, {"scattered", 0x35ee4514ebb60fb2}, {"open", 0xa803f0dac15616e9},
      {"maze", 0x97b1f7883dcb595f},  {"stairs", 0x3d5c448ff9106eb3},    {"outside", 0xa9f66da62cb477c7},
      {"tight", 0xb4d32e8d2a0db64b}, {"values", 0xcc6393bd705f9795},    {"line", 0xfb0cb1cd8c7ffbfc},
      {"full", 0x1ae579218dd3a04f},
  };
  for (const Profile& profile : profiles()) EXPECT_EQ(fingerprint(profile), pinned.at(profile.name)) << profile.name;
}

TEST(LinkgameProfiles, SpanTheSmallestInputToTheLimits) {
  for (const Profile& profile : profiles()) {
    const std::vector<Case> cases = generated(profile.name, 1, kMinSize);
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_EQ(cases[0].cells.size(), 1U) << profile.name;
  }
  const std::vector<Case> cases = generated("full", 1, kMaxSize);
  EXPECT_EQ(cases.size(), 20U);
  for (const Case& game : cases) EXPECT_EQ(game.cells.size(), 200U * 200U);
}

int most_turns_needed(const std::vector<Case>& cases) {
  int most = 0;
  for (const Case& game : cases) {
    for (const int turns : turns_to_tiles(game)) most = std::max(most, turns == kUnreachable ? 0 : turns);
  }
  return most;
}

TEST(LinkgameProfiles, NeedManyTurns) {
  EXPECT_GT(most_turns_needed(generated("maze", 1, kMaxSize)), 500);
  EXPECT_GT(most_turns_needed(generated("stairs", 1, kMaxSize)), 25000);
}

TEST(LinkgameProfiles, TightCasesHingeOnOneTurn) {
  int hinging = 0;
  for (Case game : generated("tight", 1, 40)) {
    const int links = count_links(game);
    game.max_turns += links == 0 ? 1 : -1;
    hinging += count_links(game) != links ? 1 : 0;
  }
  EXPECT_GE(hinging, 18);
}

}  // namespace
}  // namespace gavel::linkgame
