#include "runner/spec/draft/draft.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/spec/draft/explore.hpp"
#include "runner/spec/generate/generate.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

std::string draft_of(const Description& description, std::vector<std::string>& inputs) {
  for (int seed = 0; seed < 40; ++seed)
    inputs.push_back(generate(description, {static_cast<std::uint64_t>(seed), 22 + 2 * seed}));
  return draft({inputs.begin(), inputs.end()}).value_or(Draft{"none"}).seen;
}

TEST(SpecDraft, FindsTheShapeOfTests) {
  const std::vector<std::string> sources{
      "n: 1..50\na[n]: -9..9\n",
      "t: 1..9\nrepeat t:\n  n: 1..30, a: 0..n\n  b[n]: 1..99 sorted\n",
      "n: 2..40\ntree n, a: 1..9\nb: permutation n\n",
      "n: 2..30, m: n-1..min(n*(n-1)/2, 60)\ngraph n m simple connected from 0\n",
      "n: 2..9, m: 2..9\ngrid n m of \"#.\" once \"ES\"\n",
      "n: 1..40, m: 1..60\nrepeat m:\n  either:\n    \"add\", a: 100..200\n    \"ask\", b: 1..n, c: b..n\n",
      "repeat 1..20 until \"0 0\":\n  a: 1..9, b: 11..19\n"};
  for (const std::string& source : sources) {
    std::vector<std::string> inputs;
    const std::string drafted = draft_of(parse_spec(source), inputs);
    // The lowest counts may not have come up.
    const auto without_lows = [](std::string text) {
      for (std::size_t dots = text.find(".."); dots != text.npos; dots = text.find("..", dots + 2)) {
        const std::size_t start = text.find_last_not_of("0123456789", dots - 1) + 1;
        text.erase(start, dots - start);
        dots = start;
      }
      return text.substr(0, text.find("require sum"));
    };
    EXPECT_EQ(without_lows(drafted), without_lows(source));
  }
}

TEST(SpecDraft, TakesWordsThatAreNotAscii) {
  const std::string source = draft({"2\nZoë\nÅsa\n", "1\n李雷\n", "3\nAl\nBo\nCy\n"}).value_or(Draft{"none"}).seen;
  EXPECT_THAT(source, ::testing::AllOf(::testing::HasSubstr("repeat n:"), ::testing::HasSubstr("pattern")));
}

// Of 60 inputs from the draft, those that the true description refuses.
int strays_of(const std::string& drafted, const Description& truth) {
  const Description description = parse_spec(drafted);
  int strays = 0;
  for (int seed = 0; seed < 60; ++seed)
    strays += validate(truth, generate(description, {static_cast<std::uint64_t>(seed), 10 + seed})) ? 1 : 0;
  return strays;
}

TEST(SpecDraft, KeepsToTheRulesThatEveryTestObeys) {
  for (const std::string source :
       {"n: 1..30\na[i in 1..n]: 1..i", "a: 1..10, b: 1..2^a", "n: 1..20, m: 1..20, k: 1..n*m",
        "n: 1..20\ns: string 2*n of \"ab\"", "n: 1..30\nrepeat i in 1..n:\n  p: 0..i-1, w: 100..999",
        "x: 2..1000 where x % 2 == 0", "x: 2..999 where prime(x)", "n: 1..30\na[n]: 0..5 where a == 0 or a == 5",
        "t: pattern \"([01][0-9]|2[0-3]):[0-5][0-9]\"",
        "n: 1..9; s[n]: string 3..8 of \"a-z\"; w: string 3..8 of \"a-z\" where exists(i in 1..n: s[i] == w)"}) {
    const Description truth = parse_spec(source);
    std::vector<std::string> inputs;
    const std::string drafted = draft_of(truth, inputs);
    EXPECT_EQ(strays_of(drafted, truth), 0) << source << "\n" << drafted;
  }
}

TEST(SpecDraft, GoesBeyondALimitOnlyIfItIsNotRound) {
  EXPECT_EQ(draft({"2 1\n", "9 100\n", "4 7\n"}).value_or(Draft()).beyond, "a: 1..10, b: 1..100\n");
}

TEST(SpecDraft, LearnsFromAValidatorWhatTwoSamplesDoNotShow) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"n: 1..300\na[n]: -1e9..1e9\n", {"3\n5 1 2\n", "2\n7 7\n"}},
      {"n: 3..2000\ntree n\n", {"3\n1 2\n2 3\n", "5\n1 2\n1 3\n1 4\n1 5\n"}},
      {"a: 1..1e18, b: a..1e18\n", {"1 5\n", "7 20\n"}}};
  for (const auto& [source, samples] : cases) {
    const Description truth = parse_spec(source);
    std::vector<std::string> inputs =
        explore(samples, [&](const std::string& input) { return !validate(truth, input); });
    inputs.insert(inputs.end(), samples.begin(), samples.end());
    EXPECT_EQ(draft({inputs.begin(), inputs.end()}).value_or(Draft()).seen, source);
  }
}

}  // namespace
}  // namespace gavel::spec
