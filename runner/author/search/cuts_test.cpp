#include "runner/author/search/cuts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

namespace gavel {
namespace {

std::vector<std::string> candidates(const std::string& text) {
  std::vector<std::string> results;
  for (const Cut& cut : list_cuts(text)) results.push_back(apply_cut(text, cut));
  return results;
}

TEST(Cuts, LowerTheCountOfWhatTheyRemove) {
  using ::testing::Contains;
  EXPECT_THAT(candidates("3\n7 8 9\n"), Contains("2\n7 9\n"));
  EXPECT_THAT(candidates("3 7 8 9\n"), Contains("2 7 9\n"));
  EXPECT_THAT(candidates("5 3\n1 2\n2 3\n3 4\n"), Contains("5 2\n1 2\n3 4\n"));
  EXPECT_THAT(candidates("3\n1 2 3\n4 5 6\n"), Contains("2\n1 3\n4 6\n"));
  EXPECT_THAT(candidates("2 3\nabc\ndef\n"), Contains("2 2\nac\ndf\n"));
  EXPECT_THAT(candidates("2\n1\n5\n2\n6 7\n"), Contains("1\n2\n6 7\n"));
  EXPECT_THAT(candidates("-90\n"), Contains("-45\n"));
}

TEST(Cuts, NeverLengthenAnyText) {
  constexpr std::string_view kAlphabet = "0129-a  \n\n\r";
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (auto length = random() % 24; length > 0; --length) text += kAlphabet[random() % kAlphabet.size()];
    for (const std::string& candidate : candidates(text)) {
      ASSERT_LE(candidate.size(), text.size()) << text;
      ASSERT_NE(candidate, text);
    }
  }
}

}  // namespace
}  // namespace gavel
