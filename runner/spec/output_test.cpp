#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "runner/spec/generate/random_writer.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/judge.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

using ::testing::HasSubstr;

constexpr const char* kSubsetInput = "n: 1..1e5, s: 1..1e9\na[n]: 1..1e9\n";
const std::string kSubset =
    kSubsetInput + std::string("output:\n  k: 0..n\n  minimal k\n  p[k]: 1..n distinct\n  require sum(a[p]) == s\n");

std::string ruling_on(const std::string& source, std::string_view input, std::string_view answer,
                      std::string_view output) {
  const Ruling ruling = judge(parse_checker(source), input, output, answer);
  return ruling.kind == Ruling::Kind::right ? "AC"
                                            : (ruling.kind == Ruling::Kind::wrong ? "WA " : "JE ") + ruling.message;
}

void expect_rulings(const std::string& source, std::string_view input, std::string_view answer,
                    const std::vector<std::pair<std::string, std::string>>& outputs) {
  for (const auto& [output, start] : outputs)
    EXPECT_THAT(ruling_on(source, input, answer, output), ::testing::StartsWith(start)) << output.substr(0, 50);
}

TEST(SpecOutput, AcceptsEveryBestAnswerAndSaysWhatIsWrongWithOthers) {
  expect_rulings(kSubset, "7 12\n5 7 4 8 2 1 9\n", "2\n1 2\n",
                 {{"2\n4 3\n", "AC"},
                  {"\xEF\xBB\xBF\r\n 2 4\r\n\r\n\t3", "AC"},
                  {"3\n7 5 7\n", "WA line 2: p[3] = 7 repeats p[1]"},
                  {"2\n2 3\n", "WA line 2: sum(a[p]) is 11, but s is 12"},
                  {"3\n5 6 7\n", "WA line 1: k is 3, but the jury's is 2"},
                  {"1\n7\n", "WA line 2: sum(a[p]) is 9"},
                  {"2\n0 1\n", "WA line 2: p[1] is 0, but must be from 1 to 7"},
                  {"2\n1 2\n\n3", "WA line 4: expected the end of the output, but found \"3\""},
                  {"2\n1", "WA line 2: expected a whole number for p[2], but found the end of the output"},
                  {"", "WA line 1"},
                  {"nan", "WA line 1"},
                  {std::string("2\n1 2\0\xFF", 7), "WA line 2"},
                  {std::string(1'000'000, '9'), "WA line 1: k is 9999"}});
}

TEST(SpecOutput, NamesARepeatInALongArray) {
  std::string most;
  for (int i = 1; i < 2000; ++i) most += std::to_string(i * 7) + " ";
  expect_rulings("n: 2000; output: p[n]: 0..1e9 distinct", "2000", "",
                 {{most + "0", "AC"},
                  {most + "14", "WA line 1: p[2000] = 14 repeats p[2]"},
                  {most + "13993", "WA line 1: p[2000] = 13993 repeats p[1999]"}});
}

TEST(SpecOutput, TheJurysMistakesAreNoVerdict) {
  const char* input = "3 12\n5 7 12\n";
  EXPECT_THAT(ruling_on(kSubset, input, "2\n1 2\n", "1\n3\n"), HasSubstr("JE the output is better than the jury's"));
  EXPECT_THAT(ruling_on(kSubset, input, "1\n1\n", "x"),
              HasSubstr("JE the jury's answer breaks the description: line 2"));
  EXPECT_THAT(ruling_on(kSubset, input, "", "1\n3\n"), HasSubstr("JE the jury's answer breaks"));
  EXPECT_THAT(ruling_on(kSubset, "0 1\n\n", "0\n", "0\n"), HasSubstr("JE the input breaks"));
  const Description endless = parse_checker("n: 1..9; output: k: 1..1e18; require all(i in 1..k: i > 0)");
  EXPECT_EQ(judge(endless, "1", "1000000000000", "", 1000).kind, Ruling::Kind::undecided);
}

TEST(SpecOutput, ThePublicMessageHasNoValue) {
  const Description description = parse_checker(kSubset);
  const auto message = [&](const char* output) {
    return judge(description, "2 77\n33 77\n", output, "1\n2\n").public_message;
  };
  EXPECT_EQ(message("1\n1\n"), "line 2: 'sum(a[p]) == s' does not hold");
  EXPECT_EQ(message("55\n"), "line 1: this is not what the problem asks for");
}

TEST(SpecOutput, EachCaseIsJudgedWithItsOwnInput) {
  const char* source =
      "t: 1..9\nrepeat t:\n n: 1..9\n a[n]: 0..9\n output:\n  i: -1..n\n  if i != -1:\n   require a[i] > 0\n   minimal "
      "a[i]\n";
  expect_rulings(
      source, "3\n2\n4 4\n1\n0\n3\n9 2 0\n", "1\n-1\n2\n",
      {{"2 -1 2", "AC"},
       {"2\n-1\n1\n", "WA case 3, line 3: a[i] is 9, but the jury's is 2"},
       {"-1\n-1\n2\n", "WA case 1, line 1: in the jury's answer a[i] is 4, but the output gives no such value"},
       {"1\n1\n2\n", "WA case 2, line 2: a[i] > 0 does not hold (a[1] is 0, i is 1)"}});
  EXPECT_THAT(ruling_on(source, "1\n1\n5\n", "-1", "1"), HasSubstr("JE the output is better"));
  EXPECT_THAT(ruling_on(source, "2\n1\n5\n1\n5\n", "1 2", "7"), HasSubstr("JE the jury's answer breaks"));
  expect_rulings("n: 2; output: repeat n: { k: -1..9; if k >= 0: same k }", "2", "-1 5",
                 {{"5 -1", "WA"}, {"-1 5", "AC"}});
}

TEST(SpecOutput, AChoiceThatIsTakenBackReadsNoOutput) {
  expect_rulings(
      "repeat 2:\n either:\n  { x: 1..9; output: { y: x }; \"a\" }\n  { x: 1..9; \"b\"; output: { y: 2 * x } }",
      "3\nb\n4\na\n", "6 4", {{"6 4", "AC"}, {"3 4", "WA case 1"}});
  expect_rulings("n: 1; output: either:\n { x: 1..9; same x }\n { x, y: 1..9; same x + y }", "1", "2 3\n",
                 {{"1 4\n", "AC"}, {"5\n", "WA"}});
}

TEST(SpecOutput, RealsHaveAToleranceAndAnyUsualForm) {
  expect_rulings("n: 1; output: x[2]: real -1e9..1e9; same x", "1", "0.5 1000",
                 {{"+.5000009 1.0000009E+03", "AC"},
                  {"5e-01 1000.", "AC"},
                  {"0.500002 1000", "WA"},
                  {"0.5 1000.002", "WA"},
                  {"nan 1000", "WA"},
                  {"0.5 inf", "WA"},
                  {"0.5 1e99999999999999999999", "WA"},
                  {"1e-99999999999999999999 1000", "WA"},
                  {"0.5e 1000", "WA"},
                  {"0.5" + std::string(1'000'000, '0') + "1 1000", "AC"}});
  expect_rulings("n: 1; output: x: real 0..9; maximal x within 0.1", "1", "0.5",
                 {{"0.41", "AC"}, {"0.59", "AC"}, {"0.3", "WA"}, {"0.7", "JE"}});
}

TEST(SpecOutput, ValuesMayComeInAnyOrder) {
  expect_rulings("n: 1; output: k: 0..9; a[k]: 0..9; same a in any order", "1", "3 5 1 5",
                 {{"3 5 5 1", "AC"},
                  {"3 1 1 5", "WA"},
                  {"2 1 5", "WA line 1: in the jury's answer a is 5, but the output gives no such value"},
                  {"4 1 2 5 5", "WA line 1: a is 2, but the jury's answer gives no such value"}});
}

TEST(SpecOutput, GoalsAreComparedAsTheyAreWritten) {
  expect_rulings("n: 3; output: b[n]: 1..9; same b in any order; minimal b[1]", "3", "2 3 4",
                 {{"2 4 3", "AC"}, {"1 1 1", "WA"}});
  expect_rulings("a[3]: 1..9; output: p[2]: 1..3 distinct; minimal sum(a[p]); minimal p", "3 1 2", "2 3",
                 {{"2 3", "AC"}, {"1 2", "WA line 1: sum(a[p]) is 4"}, {"3 2", "WA line 1: p is 3"}});
  expect_rulings("n: 2; output: repeat n: { x, y: 1..9; minimal x, y }", "2", "5 5 5 5",
                 {{"5 6 4 5", "WA"}, {"5 4 6 5", "JE"}});
}

TEST(SpecOutput, AGoalAfterTwoBranchesIsOneGoal) {
  expect_rulings("n: 1; output: x: 0..1; if x == 1: { y: 1..9 }; else: { y: 1..5 }; minimal y", "1", "1 3",
                 {{"0 3", "AC"}, {"0 4", "WA"}, {"0 2", "JE"}});
}

TEST(SpecOutput, RefusesAListThatEndsWithWordsForOneValue) {
  EXPECT_THROW(parse_checker("n: 2; output: repeat n: { x, y: 1..9 }; same x, y in any order"), Mistake);
  EXPECT_THROW(parse_checker("n: 2; output: x, y: real 0..9; same x, y within 1e-9"), Mistake);
  expect_rulings("n: 2; output: repeat n: { x, y: 1..9 }; same x * 1e9 + y in any order", "2", "1 2 3 4",
                 {{"3 4 1 2", "AC"}, {"1 4 3 2", "WA"}});
}

TEST(SpecOutput, AnOutputSeesNothingThatTheJurysAnswerHasSet) {
  expect_rulings("n: 2; output: x: 1..n; let d[x] = 1; require d[1] == 1", "2", "1",
                 {{"1", "AC"}, {"2", "WA line 1: there is no d[1]"}});
}

TEST(SpecOutput, AConditionHasTheValuesOfThePlaceWhereItStands) {
  expect_rulings("n: 1; output: let z = 9; p[2]: 1..9; let z = 3; require p < z", "1", "",
                 {{"1 2", "AC"}, {"1 4", "WA"}});
  expect_rulings("n: 3; output: p[n]: 1..n; require p[p[p]] == p", "3", "", {{"3 2 1", "AC"}, {"2 3 1", "WA"}});
  expect_rulings("n: 2; output: p[n]: 1..n; repeat j in 1..n: require sum(p == j) == 1", "2", "",
                 {{"2 1", "AC"}, {"1 1", "WA"}});
}

TEST(SpecOutput, GraphsTakePathsMatchingsColouringsAndSpanningTrees) {
  const std::string graph = "n, m: 1..9; g: graph n m simple, w: 1..9; output: ";
  const char* input = "4 5\n1 2 1\n2 3 1\n3 1 1\n3 4 2\n1 4 9\n";
  expect_rulings(
      graph + "k: 1..n; p[k]: 1..n distinct; require p[1] == 2, p[k] == n; minimal sum(i in 2..k: w[g[p[i-1]][p[i]]])",
      input, "3 2 3 4", {{"3 2 3 4", "AC"}, {"2 2 4", "WA line 1: there is no g[2][4]"}, {"3 2 1 4", "WA"}});
  expect_rulings(
      graph + "k: 0..n; maximal k; e[k]: 1..m; require distinct(i in 1..k, j in 0..1: j * u[e[i]] + (1 - j) * v[e[i]])",
      input, "2 1 4", {{"2 2 5", "AC"}, {"2 1 2", "WA"}, {"1 1", "WA"}});
  expect_rulings(
      graph + "c[n]: 1..n; require c[u] != c[v]; minimal max(c)", input, "1 2 3 2",
      {{"3 1 2 1", "AC"}, {"1 2 3 1", "WA line 1: c[u] != c[v] does not hold (c[1] is 1, u is 1, c[4] is 1"}});
  expect_rulings(graph + "e[n-1]: 1..m; require acyclic(u[e], v[e]); minimal sum(w[e])", input, "1 2 4",
                 {{"4 3 1", "AC"}, {"1 2 3", "WA"}, {"1 2 5", "WA"}});
  expect_rulings(graph + "tree n; minimal sum(w[g[u][v]])", input, "1 2 2 3 3 4",
                 {{"4 3 1 3 2 1", "AC"}, {"1 2 2 3 3 1", "WA"}, {"1 2 2 3 2 4", "WA"}});
}

TEST(SpecOutput, AgreesWithAHandWrittenCheckerOnRandomOutputs) {
  const Description description = parse_checker(kSubset);
  const std::vector<int> values{0, 3, 4, 5, 2, 1, 6};
  Random random(28);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    const int count = random.between(1, 3);
    std::string output = std::to_string(count);
    std::set<int> seen;
    int sum = 0;
    for (int i = 0; i < 2; ++i) {
      const int position = random.between(0, 7);
      output += random.pick({" ", "\n", " \r\n\n"}) + std::to_string(position);
      if (position >= 1 && position <= 6 && seen.insert(position).second) sum += values[position];
    }
    const bool is_right = count == 2 && seen.size() == 2 && sum == 7;
    accepted += static_cast<int>(is_right);
    ASSERT_EQ(judge(description, "6 7\n3 4 5 2 1 6\n", output, "2 1 2").kind,
              is_right ? Ruling::Kind::right : Ruling::Kind::wrong)
        << output;
  }
  EXPECT_GT(accepted, 20);
}

TEST(SpecOutput, TheBlockChangesNoGeneratedInput) {
  const std::string input = "t: 1..9\nrepeat t:\n n: 2..99\n tree n, w: 1..9\n";
  const Description plain = parse_spec(input);
  const Description judged = parse_spec(input + " output: c[n]: 1..2; require c[u] != c[v], w[1] > 0");
  for (std::uint64_t seed = 0; seed < 20; ++seed) EXPECT_EQ(generate(plain, {seed, 40}), generate(judged, {seed, 40}));
}

TEST(SpecGenerator, MeetsTheCommonGuaranteesAtTheFirstTry) {
  const auto first_tries = [](const char* source) {
    const Description description = parse_spec(source);
    int valid = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      Random random(seed);
      const std::optional<std::string> input = RandomWriter(description, {seed, 100}, 0, random).write();
      valid += static_cast<int>(input && !validate(description, *input));
    }
    return valid;
  };
  EXPECT_EQ(first_tries("g: grid 40 40 of \"#\" once \".\"; r, c: 1..40; require g[r][c] == \".\""), 40);
  EXPECT_EQ(first_tries("n: 1..999; s: string n of \"()[]\" balanced; t: string 1..99 of \"()\" balanced"), 40);
  EXPECT_EQ(first_tries("n: 2..999; p[i in 2..n]: 1..n acyclic"), 40);
}

}  // namespace
}  // namespace gavel::spec
