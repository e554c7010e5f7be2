#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "generator/common/generator_main.hpp"
#include "generator/common/shrinker.hpp"

namespace gavel {
namespace {

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, RangesIncludeBothEnds) {
  constexpr int kMax = std::numeric_limits<int>::max();
  Random random(1);
  std::set<int> seen;
  for (int i = 0; i < 100; ++i) {
    seen.insert(random.between(-1, 1));
    seen.insert(random.between(kMax - 1, kMax));
  }
  EXPECT_EQ(seen, (std::set<int>{-1, 0, 1, kMax - 1, kMax}));
}

TEST(Random, ShuffleReachesEveryOrder) {
  Random random(1);
  std::set<std::string> seen;
  for (int i = 0; i < 100; ++i) {
    std::string letters = "abc";
    random.shuffle(letters);
    seen.insert(letters);
  }
  EXPECT_EQ(seen, (std::set<std::string>{"abc", "acb", "bac", "bca", "cab", "cba"}));
}

TEST(Scale, GrowsGentlyFromLowToHigh) {
  for (const int high : {1, 20, 200, 10000, std::numeric_limits<int>::max()}) {
    EXPECT_EQ(scale(kMinSize, 1, high), 1);
    EXPECT_EQ(scale(kMaxSize, 1, high), high);
    for (int size = kMinSize; size < kMaxSize; ++size) EXPECT_LE(scale(size, 1, high), scale(size + 1, 1, high));
  }
  EXPECT_EQ(scale(15, 1, 200), 6);
}

std::string drawn(const std::vector<Span>& cuts) {
  std::string text;
  for (const Span span : cuts) text += without(std::string("abcde"), span) + " ";
  return text;
}

TEST(Spans, GoFromHalvesToSingleItems) {
  EXPECT_EQ(drawn(spans(5)), "cde ab bcde acde abde abc bcde acde abde abce abcd ");
  EXPECT_EQ(drawn(spans(5, 2)), "cde ab ");
  EXPECT_TRUE(spans(1).empty());
  EXPECT_TRUE(spans(0).empty());
}

const std::vector<Profile> kProfiles = {{"first", "", nullptr}, {"second", "", nullptr}};

TEST(GeneratorCall, HasDefaultsForAllButTheSeed) {
  const GeneratorCall plain = parse_generator_call({"--seed", "18446744073709551615"}, kProfiles);
  EXPECT_EQ(plain.seed, std::numeric_limits<std::uint64_t>::max());
  EXPECT_EQ(plain.size, kMaxSize);
  EXPECT_EQ(plain.profile->name, "first");
  const GeneratorCall full = parse_generator_call({"--profile", "second", "--size", "7", "--seed", "0"}, kProfiles);
  EXPECT_EQ(full.size, 7);
  EXPECT_EQ(full.profile->name, "second");
}

TEST(GeneratorCall, ExplainsBadUsage) {
  const std::pair<std::vector<std::string_view>, const char*> cases[] = {
      {{}, "--seed is required"},
      {{"--seed"}, "--seed needs a value"},
      {{"--seed", "-1"}, "--seed must be an integer from 0 to 18446744073709551615, not '-1'"},
      {{"--size", "101"}, "--size must be an integer from 1 to 100, not '101'"},
      {{"--profile", "third"}, "there is no profile 'third'; the profiles are first, second"},
      {{"7"}, "unknown option '7'"},
  };
  for (const auto& [args, message] : cases) {
    try {
      parse_generator_call(args, kProfiles);
      ADD_FAILURE() << "expected: " << message;
    } catch (const std::invalid_argument& error) {
      EXPECT_STREQ(error.what(), message);
    }
  }
}

}  // namespace
}  // namespace gavel
