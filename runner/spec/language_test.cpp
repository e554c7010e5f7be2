#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

using ::testing::HasSubstr;

std::string verdict(const Description& description, std::string_view input, Spacing spacing = Spacing::exact) {
  const std::optional<Fault> fault = validate(description, input, {spacing});
  return fault ? fault->text() : "valid";
}

std::string mistake_in(const std::function<Description()>& parse) {
  try {
    parse();
    return "none";
  } catch (const Mistake& mistake) {
    return std::to_string(mistake.place.line) + ":" + std::to_string(mistake.place.column) + ": " + mistake.what();
  }
}

struct Rule {
  const char* source;
  const char* valid;
  const char* invalid;
  const char* fault;
};

TEST(SpecLanguage, EachRuleTakesItsInputsAndNamesTheLineAndCauseOfOthers) {
  const std::vector<Rule> rules{
      {"n: 1..5; a[n]: -9..9", "2\n-9 9\n", "2\n-9 10\n", "line 2, column 4: a[2] is 10, but must be from -9 to 9"},
      {"n: 1..5; a[n]: 0..9", "1\n0\n", "2\n1\n", "line 2, column 2: expected a space and a[2]"},
      {"n: 1..5", "5\n", "05\n", "leading zero"},
      {"n: -5..5", "-5\n", "-05\n", "leading zero"},
      {"n: -5..5", "0\n", "-0\n", "must be written as 0"},
      {"n: 1..5", "5\n", "5\n6\n", "line 2, column 1: expected the end of the input"},
      {"n: 0..10^30", "1000000000000000000000000000000\n", "1000000000000000000000000000001\n", "must be from 0 to"},
      {"t: 1..9; repeat t: { n: 1..9 }; require sum(n) <= 10", "2\n9\n1\n", "2\n9\n2\n", "sum(n) <= 10 does not hold"},
      {"a, b: 1..9; require a != b", "1 2\n", "2 2\n", "a != b does not hold (a is 2, b is 2)"},
      {"n: 1..9, m: 0..9; graph n m simple", "3 2\n1 2\n2 3\n", "3 2\n1 2\n2 1\n", "line 3"},
      {"n: 1..9, m: 0..9; graph n m directed simple", "2 2\n1 2\n2 1\n", "2 1\n2 2\n", "line 2"},
      {"n: 1..9, m: 0..9; graph n m connected", "2 1\n1 2\n", "3 2\n1 2\n1 2\n", "connected"},
      {"n: 1..9, m: 0..9; graph n m directed acyclic", "2 2\n1 2\n1 2\n", "2 2\n1 2\n2 1\n", "cycle"},
      {"n: 1..9; tree n from 0, w: 1..5", "2\n0 1 5\n", "4\n0 1 1\n1 2 1\n2 0 1\n", "line 4"},
      {"n: 2..9; p[i in 1..n-1]: 0..i-1", "3\n0 1\n", "3\n0 2\n", "p[2] is 2, but must be from 0 to 1"},
      {"n: 1..9; p: permutation n", "3\n3 1 2\n", "3\n3 1 3\n", "p[3] = 3 repeats p[1]"},
      {"a[3]: 1..9 sorted", "1 1 2\n", "1 2 1\n", "1 comes after 2"},
      {"x: real -1..1 digits 2", "-0.25\n", "0.125\n", "more than 2 digits"},
      {"s: string 1..3 of \"a-c\"", "abc\n", "abd\n", "column 3: \"d\" is not one of"},
      {"grid 2 2 of \".\" once \"S\"", "..\n.S\n", "S.\n.S\n", "line 2, column 2: the grid has a second 'S'"},
      {"either:\n  \"add\", x: 1..9\n  \"ask\"", "ask\n", "add 0\n", "x is 0"},
      {"repeat until \"0 0\": a, b: 0..9", "0 1\n0 0\n", "0 1\n", "the end of the input"},
      {"repeat 2..3 until end: a: 0..9", "1\n2\n", "1\n", "at least 2"},
      {"let s = 0; repeat 2: { x: 1..9; let s = s + x; y: s }", "1\n1\n2\n3\n", "1\n1\n2\n2\n",
       "y is 2, but must be 3"},
      {"let d[0] = 0; repeat i in 1..2: { p: 0..i-1, h: d[p]; let d[i] = h + 1 }", "0 0\n1 1\n", "0 0\n0 1\n",
       "h is 1"},
      {"k: 0..9, repeat k: { x: 1..5, \"a\" }", "2 1 a 5 a\n", "2 1 a\n", "line 1, column 6"},
      {"s: pattern \".{1,5}\"; n: 1..3", "a b\n1\n", "abcdef\n1\n", "s has 6 characters"},
      {"x: real 0..9 digits 1, y: real 0..x/2 digits 1", "5 2.5\n", "5 2.6\n", "y is 2.6"},
      {"n: 1..2\xC2\xB7"
       "10^2",
       "200\n", "201\n", "from 1 to 200"},
      {"repeat 2: { n: 2..5; a[n]: 1..9 }; require a[1] < a[n]", "3\n2 1 3\n2\n1 2\n", "3\n2 3 1\n2\n1 2\n",
       "line 2, column 5: a[1] < a[n] does not hold"},
      {"repeat 2: { a[i in 1..3]: 1..9 }; require i == 1 or a[i-1] != a[i]", "1 2 1\n1 2 1\n", "1 1 2\n1 2 1\n",
       "line 1, column 3"},
      {"repeat 2: { a[2]: 1..9 }; require max(a) == 9", "1 9\n9 1\n", "1 8\n9 1\n", "line 1, column 3: max(a) == 9"},
      {"repeat 2: n: 1..3; repeat n: x: 1..9; require sum(n) <= 4", "3\n1\n1\n1\n1\n1\n", "3\n1\n1\n1\n2\n1\n1\n",
       "the sum is 5"},
      {"repeat 2: n: 1..3; a[n]: 1..9; require sum(a) <= 5 and sum(n) <= 4", "1\n5\n1\n5\n", "1\n6\n1\n5\n", "line 2"},
      {"repeat 2:\n either:\n  x: 1..9 distinct, \"a\"\n  y: 1..9, \"b\"", "1 b\n1 a\n", "1 a\n1 a\n", "line 2"},
      {"a[3]: 1..9; b[2]: min(a)..max(a)", "5 2 7\n2 7\n", "5 2 7\n2 8\n", "b[2] is 8, but must be from 2 to 7"},
      {"a[3]: 1..9 where max(a) - min(a) < 3", "5 4 6\n", "5 4 7\n", "line 1, column 5"},
      {"let d[0] = 9; x: max(d); let d[0] = 2; y: max(d)", "9\n2\n", "9\n9\n", "y is 9, but must be 2"},
      {"a[3]: 1..9; require max(a) - a <= 5", "9 4 5\n", "3 9 5\n", "(a is 3)"},
      {"g[2]: string 2 of \".#\"; r, c: 1..2; require g[r][c] == \".\"", "#. ##\n1 2\n", "#. ##\n2 1\n",
       "g[2][1] is \"#\""},
      {"g: grid 2 2 of \".#\"; r, c: 1..3; require g[r][c] == \".\"", "#.\n##\n1 2\n", "#.\n##\n1 3\n",
       "there is no g[1][3]"},
      {"a[3]: 1..9; require all(i in 1..3, j in i+1..3: a[i] != 2 * a[j])", "1 2 4\n", "4 1 2\n", "i is 1, j is 3"},
      {"a[3]: 1..9; require exists(i in 1..3: a[i] == i)", "2 2 2\n", "2 3 1\n", "does not hold"},
      {"a[3]: 1..9; x: sum(i in 2..3: a[i] * i), y: max(i in 1..3: a[i] - i), z: min(a - 1)", "5 2 1\n7 4 0\n",
       "5 2 1\n8 4 0\n", "must be 7"},
      {"a[2][2]: 1..9; require distinct(i in 1..2, j in 1..2: a[i][j])", "1 2\n3 4\n", "1 2\n3 1\n", "a[2][2] is 1"},
      {"graph 3 2; c[3]: 1..2; require c[u] != c[v]", "1 2\n2 3\n1 2 1\n", "1 2\n2 3\n1 1 2\n",
       "c[1] is 1, u is 1, c[2] is 1, v is 2"},
      {"g: graph 3 1 directed; x, y: 1..3; require edge(g, x, y)", "1 2\n1 2\n", "1 2\n2 1\n", "(x is 2, y is 1)"},
      {"g: tree 3 from 0, w: 1..9; x: w[g[2][0]], y: g[1][0]", "0 1 5\n0 2 7\n7 0\n", "0 1 5\n0 2 7\n5 0\n",
       "must be 7"},
      {"repeat 2: { k: 1..2, a[k]: 1..9 }; x: a[2][k[2]]", "1 5\n2 6 7\n7\n", "2 5 8\n1 6\n8\n", "must be 6"},
      {"repeat 2: { n: 1..2; repeat n: { x: 1..9 }; y: x[2] }", "2\n1\n2\n2\n2\n1\n3\n3\n", "2\n1\n2\n2\n1\n1\n2\n",
       "there is no x[2]"},
      {"let seen[] = 0; repeat 2: { x: 1..9 where seen[x] == 0; let seen[x] = 1 }", "1\n2\n", "2\n2\n", "seen[2] is 1"},
      {"s: string 0..9 of \"()[]\" balanced", "([])()\n", "([)]\n", "column 3: the brackets of s are not balanced"},
      {"s: string 0..9 of \"()\" balanced", "\n", "()(\n", "not balanced"},
      {"p[i in 2..4]: 1..4 acyclic", "4 1 3\n", "1 4 3\n", "p has a cycle"},
      {"x: 0..9, y: pow(x, 10^20, 7), z: real 0..sqrt(x)", "4 4 2\n", "4 4 2.01\n", "z is 2.01"},
      {"same, tree, all: 1..3; output: tree; minimal: same, g: all", "2 1 3\n1\n2 3\n", "2 1 3\n2\n2 3\n",
       "output is 2"},
      {"let d[][] = 0, d[1][2] = 10^30, d[2][1] = 5, d[1][-2] = 6, d[1][2] = 7; x: d[1][2] + d[2][1] + d[1][-2] + "
       "d[0][0], y: max(d)",
       "18 7\n", "18 6\n", "y is 6"},
      {"let d[20] = 9, d[-1] = 3; repeat i in 0..20: { let d[i] = d[20] - 1 - i / 20 }; x: d[20] + d[-1], y: max(d)",
       "10 8\n", "10 9\n", "y is 9"},
      {"a[2]: 1..9 where a % 2 == 1", "1 3\n", "1 4\n", "a % 2 == 1 does not hold"}};
  for (const Rule& rule : rules) {
    const Description description = parse_spec(rule.source);
    EXPECT_EQ(verdict(description, rule.valid), "valid") << rule.source;
    EXPECT_THAT(verdict(description, rule.invalid), HasSubstr(rule.fault)) << rule.source;
  }
}

TEST(SpecLanguage, TakesFilesAsPeopleSaveThem) {
  const Description description = parse_spec("\xEF\xBB\xBF# 数组\r\n\r\nn: 1..5  \r\nrepeat n:\r\n\ta, b: 0..9\r\n");
  const char* untidy =
      "\xEF\xBB\xBF"
      "2 \r\n\r\n1  2\r\n3 4";
  EXPECT_EQ(verdict(description, untidy, Spacing::loose), "valid");
  EXPECT_NE(verdict(description, untidy), "valid");
  EXPECT_NE(verdict(description, "2\n1\n2 3 4\n", Spacing::loose), "valid");
  EXPECT_EQ(verdict(parse_spec("\"up\" | \"down\"; a[1..3]: 0..9"), "\nup\n\n1 2\n", Spacing::loose), "valid");
}

TEST(SpecLanguage, ReadsALongLineOfWordsInLinearTime) {
  std::string line = "yes";
  for (int i = 1; i < 1'000'000; ++i) line += " no";
  EXPECT_EQ(verdict(parse_spec("a[1e6]: \"yes\" | \"no\""), line + "\n"), "valid");
}

TEST(SpecLanguage, KnowsTheMaxOfALongArrayWithoutLookingAgain) {
  std::string line = "1";
  for (int i = 2; i <= 200'000; ++i) line += " " + std::to_string(i);
  const Description description = parse_spec("a[2e5]: 1..2e5 where max(a) >= a; b[2e5]: min(a)..max(a)");
  EXPECT_EQ(verdict(description, line + "\n" + line + "\n"), "valid");
}

TEST(SpecLanguage, ASubtaskTightensOnlyWhenItIsNamed) {
  const char* source = "t: 1..3\nrepeat t:\n  n: 1..99\n  a[n]: 0..99\nsubtask easy: n <= 2, a: 0..5\n";
  EXPECT_EQ(verdict(parse_spec(source), "1\n3\n9 9 9\n"), "valid");
  EXPECT_EQ(verdict(parse_spec(source, "easy"), "1\n2\n5 0\n"), "valid");
  EXPECT_THAT(verdict(parse_spec(source, "easy"), "2\n1\n1\n3\n1 1 1\n"), HasSubstr("line 4, column 1: n <= 2"));
  EXPECT_THAT(verdict(parse_spec(source, "easy"), "1\n2\n5 6\n"), HasSubstr("line 3, column 3"));
  const Description running = parse_spec("let s = 0; repeat 2: { x: 1..9; let s = s + x }; subtask 1: s == 5", "1");
  EXPECT_EQ(verdict(running, "2\n3\n"), "valid");
  EXPECT_THAT(verdict(running, "2\n4\n"), HasSubstr("s is 6"));
}

TEST(SpecLanguage, AMistakeHasItsLineColumnAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "1:1: the description is empty"},
      {"n: 1..5\na[m]: 1..2", "2:3: nothing before this is named 'm'"},
      {"n: 9..1", "1:4: the range 9..1 is empty"},
      {"n: 1..5\nrepeat n:\nx: 1..2", "2:1: indented lines must follow 'repeat'"},
      {"n: 1..1,000,000", "1:8: write a number without commas"},
      {"n: 1..9; a[n], b[n]: 0..9", "1:10: each array needs a range of its own"},
      {"a[3]: 1..9; b[3]: 1..9; require a < b", "require all(i in 1..n: a[i] < b[i])"},
      {"either:\n { \"a\"; let d[1] = 1 }\n x: 1..1 where d[x] == 1", "as in: let d[] = 0"},
      {"repeat 2: { x: 1..9 }; y: 1..x", "x[i] is its value in pass i"},
      {"g: graph 3 3; require g[1][2] == 1", "make the graph simple, or write edge(g, x, y)"},
      {"a[2]: 1..9; require edge(a, 1, 2)", "edge(g, x, y), after g: graph n m"},
      {"x: 1..9; require exists(x == 1)", "exists(i in 1..n: a[i] == 0)"},
      {"s[2]: string 3 of \"ab\"; require s[1][2][3] == \"a\"", "takes 1 index, and one more for a letter"},
      {"s: string 2 of \"(()\" balanced", "each opening bracket before its closing one"},
      {"repeat 2: p: 1..2 acyclic", "an array of parents"},
      {"n: 1..9\nminimal n", "go in a block that starts with 'output:'"},
      {"a[3]: 1..9; require for i in 1..3: a[i] > 1", "write all(i in 1..n: a[i] > 0)"},
      {"let s = 0; output: x: 1..9; let s = s + x", "cannot change the input's 's'"},
      {"repeat 2: n: 1..9; output: x: 1..9 distinct", "'distinct' is for an array"},
      {"repeat 2: { a[2]: 1..9 }; output: x: 1..2; require a[x] == 1", "goes inside the input's repeat"},
      {"n: 1..9; output: x: real 0..1; same x within n", "a tolerance is a fixed number"},
      {"x: 0.5..2", "1:4: these bounds are not whole numbers"},
      {"n: 1..5, m: 1..5; graph n m planar", "1:29: expected directed, simple"},
      {"s: string 3 of \"ab", "1:16: this quote is not closed"},
      {"s: pattern \"\\d+\"", "1:12: a pattern has no \\d"},
      {"n: 1..9  # a count; a[n]: 0..9", "1:10: this comment would hide"},
      {"repeat 3: either: x: 1..9; \"ask\"; require 1 < 2", "1:35: this is a choice of the 'either'"},
      {"n: " + std::string(10'000, '('), "nested"},
      {std::string(300'000, ' '), "256 KiB"}};
  for (const auto& [source, message] : mistakes) {
    EXPECT_THAT(mistake_in([&] { return parse_spec(source); }), HasSubstr(message));
  }
  EXPECT_THAT(mistake_in([] { return parse_checktestdata("INT(1,2)\n REP(3) SPACE"); }),
              HasSubstr("2:2: this has no END"));
  for (const char* source : {"INT(1, 1e9)", "SET(m = 2.0 * 5) INT(1, m - 1)", "FLOAT(1, 2, x) REP(x) SPACE END",
                             "INT(1, 2, a[1e0])", "FLOATP(0, 1, 0, 1e1)"})
    EXPECT_THAT(mistake_in([&] { return parse_checktestdata(source); }), HasSubstr("needs an integer here")) << source;
  EXPECT_NO_THROW(parse_checktestdata("FLOAT(0, 1e9, x) SPACE INT(1, 10^9, x) SPACE INT(1, x)"));
}

TEST(SpecLanguage, ReadsChecktestdata) {
  const std::vector<Rule> rules{
      {"INT(1, 2^3, n) NEWLINE REP(n, SPACE) INT(0, n) END NEWLINE", "2\n0 2\n", "2\n0 2 \n", "line 2, column 4"},
      {"REPI(i, 2) INT(1, 9, a[i]) NEWLINE END ASSERT(UNIQUE(a))", "1\n2\n", "2\n2\n", "UNIQUE(a)"},
      {"FLOATP(0, 1, 2, 2) NEWLINE", "0.50\n", "0.5\n", "fewer than 2 digits"},
      {"REGEX(\"[a-c]+\", s) ASSERT(STRLEN(s) < 3) NEWLINE", "ab\n", "abc\n", "STRLEN(s) < 3"},
      {"WHILE(!ISEOF) IF(MATCH(\"x\")) STRING(\"x\") ELSE INT(1, 2) END NEWLINE END", "x\n2\n", "x\n3\n", "line 2"}};
  for (const Rule& rule : rules) {
    const Description description = parse_checktestdata(rule.source);
    EXPECT_EQ(verdict(description, rule.valid), "valid") << rule.source;
    EXPECT_THAT(verdict(description, rule.invalid), HasSubstr(rule.fault)) << rule.source;
  }
}

}  // namespace
}  // namespace gavel::spec
