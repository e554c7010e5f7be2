#include "generator/sokoban/profiles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "checker/sokoban/rules.hpp"
#include "checker/sokoban/validator.hpp"
#include "generator/common/testing.hpp"

namespace gavel::sokoban {
namespace {

auto generated(std::string_view name, std::uint64_t seed, int size) {
  return parse(generate_input(profile_named(name, profiles()), seed, size));
}

TEST(SokobanProfiles, MakeValidInputs) {
  for (const Profile& profile : profiles()) {
    for (int seed = 0; seed <= 200; ++seed) {
      const int size = seed == 0 ? kMaxSize : 1 + seed % 25;
      const std::string input = generate_input(profile, seed, size);
      StrictReader reader(input);
      ASSERT_NO_THROW(validate(reader)) << profile.name << ", seed " << seed << ", size " << size;
    }
  }
}

TEST(SokobanProfiles, AreThoseThatThePackageLists) {
  EXPECT_EQ(profiles_missing_from(GAVEL_SOURCE_DIR "/testdata/sokoban/generators/gavel.yaml", profiles()), "");
}

TEST(SokobanProfiles, KeepTheirBytes) {
  const std::map<std::string_view, std::uint64_t> pinned = {
      {"mixed", 0x03a813984430033e},     {"walls", 0x6696ef95660e26dd},    {"open", 0xa7279790c8910872},
      {"border", 0xec72c7264d33c9de},    {"corner", 0xa7cd3817d813fa7c},   {"line", 0x4b3b661d7913a84b},
      {"overshoot", 0x4264603ea8e59862}, {"crossing", 0x73b4032e623d1ea0}, {"long", 0x1d746bf59a1dbb0c},
      {"random", 0x83b48f407a595ecf},
  };
  for (const Profile& profile : profiles()) EXPECT_EQ(fingerprint(profile), pinned.at(profile.name)) << profile.name;
}

TEST(SokobanProfiles, SpanTheSmallestInputToTheLimits) {
  for (const Profile& profile : profiles()) {
    const Input input = generated(profile.name, 1, kMinSize);
    EXPECT_EQ(input.board.walls.size(), 3U) << profile.name;
    EXPECT_EQ(input.plays.size(), 1U) << profile.name;
  }
  const Input input = generated("long", 1, kMaxSize);
  EXPECT_EQ(std::max(input.board.width, input.board.height), kMaxSide);
  EXPECT_EQ(input.plays.size(), 200U);
  EXPECT_GT(std::ranges::count(input.plays, 10000U, &std::string::size), 20);
}

TEST(SokobanProfiles, GuidedPlaysWinAboutHalfTheTime) {
  for (const char* name : {"walls", "open", "border", "corner", "line", "overshoot", "crossing", "long"}) {
    const Input input = generated(name, 1, 60);
    const auto won = std::ranges::count_if(input.plays, [&input](const auto& keys) { return wins(input.board, keys); });
    EXPECT_NEAR(won, 100, 30) << name;
  }
}

}  // namespace
}  // namespace gavel::sokoban
