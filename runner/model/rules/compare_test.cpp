#include "runner/model/rules/compare.hpp"

#include <gtest/gtest.h>

#include <random>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"

namespace gavel {
namespace {

// Empty if they agree.
std::string difference(std::string_view output, std::string_view answer, const std::string& flags = "") {
  const auto found =
      compare_output(sealed_file(output).get(), sealed_file(answer).get(), parse_comparison(split_words(flags)));
  return found ? found->message : "";
}

TEST(Compare, IgnoresSpacingCaseAndAByteOrderMark) {
  EXPECT_EQ(difference("\xEF\xBB\xBF 1\t2 \r\n\r\nyes\v\f", "1 2\nYES\n"), "");
  EXPECT_EQ(difference("1",
                       "\xEF\xBB\xBF"
                       "1\n"),
            "");
  EXPECT_EQ(difference("", " \n"), "");
}

TEST(Compare, EachLayoutForgivesItsOwnKindsOfSpacing) {
  const Arguments layouts{"tokens", "nonempty_lines", "line_tokens", "lines", "whole_lines", "exact"};
  // For each output, which of those accept it in place of "a b\nc\n".
  const std::vector<std::pair<std::string, std::string>> outputs{
      {"a b\nc\n", "yyyyyy"},   {"a b\r\nc\r\n", "yyyyy-"}, {"a b\nc", "yyyyy-"},      {"a b\nc\n\n\n", "yyyyy-"},
      {"a b \nc\n", "yyyy--"},  {"a b\nc \n", "yyyy--"},    {"a b\nc\n\n ", "yyyy--"}, {"a  b\nc\n", "yyy---"},
      {"a b\n c\n", "yyy---"},  {" a b\nc\n", "yyy---"},    {"a b\n\nc\n", "yy----"},  {"\na b\nc\n", "yy----"},
      {"a b c\n", "y-----"},    {"a\nb\nc\n", "y-----"},    {"A b\nc\n", "y-----"},    {"a b\n", "------"},
      {"a b\nc\nd\n", "------"}};
  for (const auto& [output, expected] : outputs) {
    std::string accepted;
    for (const std::string& layout : layouts) accepted += difference(output, "a b\nc\n", layout).empty() ? 'y' : '-';
    EXPECT_EQ(accepted, expected) << output;
  }
  EXPECT_EQ(difference("1 2\n", "1\n2\n", "lines"),
            R"x(line 1: expected a line end before "2" (lines count in this problem))x");
  EXPECT_THROW(parse_comparison({"lines", "line_tokens"}), InputError);
}

TEST(Compare, StandsInForTestlibsStandardCheckers) {
  EXPECT_NE(difference("yes", "YES", "wcmp"), "");
  EXPECT_EQ(difference("yes", "YES", "yesno"), "");
  EXPECT_EQ(difference("0.500001", "0.5", "rcmp6"), "");
  EXPECT_NE(difference("0.500002", "0.5", "rcmp6"), "");
  EXPECT_EQ(difference("1000.0009", "1000", "rcmp6"), "");
  EXPECT_NE(difference("1000.0009", "1000", "acmp"), "");
}

TEST(Compare, HasOtherJudgesRulesForSpacing) {
  const Arguments judges{"dmoj_standard", "dmoj_rstripped", "hydro_default", "hydro_strict", "lemon_lines",
                         "lemon_words",   "wcmp",           "lcmp",          "fcmp"};
  // For each output, which of those accept it in place of "a b\nc\n".
  const std::vector<std::pair<std::string, std::string>> outputs{
      {"a b\nc", "y-yy-yyyy"},       {"a b\nc\n\n", "y-y-yyyyy"}, {"a b\nc\n \n", "y----yyyy"},
      {"a b\r\nc\r\n", "y-yyyyyyy"}, {"a b\rc\n", "yy--yyy--"},   {"a b \nc\n", "yyy--yyy-"},
      {"a\vb\nc\n", "y----y-y-"},    {"a b\n\nc\n", "y-----y--"}, {"A b\nc\n", "---------"}};
  for (const auto& [output, expected] : outputs) {
    std::string accepted;
    for (const std::string& judge : judges) accepted += difference(output, "a b\nc\n", judge).empty() ? 'y' : '-';
    EXPECT_EQ(accepted, expected) << output;
  }
  EXPECT_EQ(difference("1\n\n", "1\n", "hydro_strict"),
            "line 2: the spacing or the line ends differ from the answer's (as hydro_strict compares)");
}

TEST(Compare, HasOtherJudgesRulesForNumbers) {
  EXPECT_EQ(difference("1_000.0000001", "1000", "dmoj_floats float_absolute_tolerance 1e-6"), "");
  EXPECT_NE(difference("1\n \n", "1\n", "dmoj_floats float_tolerance 1e-6"), "");
  EXPECT_EQ(difference("0x1p-1\n2.001", "0.5,2", "lemon_reals float_tolerance 1e-3"), "");
  EXPECT_NE(difference("0.502", "0.5", "lemon_reals float_tolerance 1e-3"), "");
  EXPECT_NE(difference("+5", "5", "ncmp"), "");
  EXPECT_EQ(difference("1e301", "1e305", "rcmp9"), "");
  EXPECT_THROW(parse_comparison({"lemon_reals"}), InputError);
}

TEST(Compare, DoesWithoutARuleThatRejectsTheAnswerItself) {
  for (const auto& [answer, flags] : std::map<std::string, std::string>{{"1 2", "icmp"},
                                                                        {"2147483648", "icmp"},
                                                                        {"maybe", "nyesno"},
                                                                        {"none", "lemon_reals float_tolerance 1e-3"}}) {
    EXPECT_EQ(difference(answer + "\n", answer, flags), "");
    EXPECT_NE(difference("1", answer, flags), "") << answer;
  }
}

TEST(Compare, NamesTheFirstDifferingTokenAndItsLine) {
  EXPECT_EQ(difference("1\n\n2 3 5\n", "1\n2 3 4\n"), R"(line 3, token 3: expected "4", got "5")");
  EXPECT_EQ(difference("12\n", "123\n"), R"(line 1: expected "123", got "12")");
  EXPECT_EQ(difference("123", "12"), R"(line 1: expected "12", got "123")");
  EXPECT_EQ(difference("1 2\n", "12\n"), R"(line 1: expected "12", got "1")");
  EXPECT_EQ(difference("1\n2\n\n", "1\n2\n3\n"), R"(the output ends on line 2; expected "3" next)");
  EXPECT_EQ(difference("1\nbye\n", "1\n"), R"(line 2: expected the end of the output, got "bye")");
  EXPECT_EQ(difference(" \n", "7"), R"(no output; expected "7")");
  EXPECT_EQ(difference(std::string("1\0", 2), "1"), R"(line 1: expected "1", got "1\x00")");
  EXPECT_EQ(difference("1.0", "1"), R"(line 1: expected "1", got "1.0")");
}

TEST(Compare, ShowsALongTokenWhereItDiffers) {
  const std::string start(300'000, 'a');
  EXPECT_EQ(difference(start + "x", start + "y"), R"(line 1: expected "…aaaaaaaaaay", got "…aaaaaaaaaax")");
}

TEST(Compare, FollowsTheFlags) {
  EXPECT_NE(difference("yes", "YES", "case_sensitive"), "");
  EXPECT_EQ(difference("a b\n", "A b\n", "space_change_sensitive"), "");
  EXPECT_EQ(difference("a b", "a b\n", "space_change_sensitive"),
            "line 1: expected a line end, got the end of the output (spacing counts in this problem)");
  EXPECT_NE(difference("a  b\n", "a b\n", "space_change_sensitive"), "");
  EXPECT_EQ(difference("3.14000000e-2 x", "0.0314 X", "float_tolerance 1e-9"), "");
  EXPECT_EQ(difference("1001", "1000", "float_relative_tolerance 0.001"), "");
  EXPECT_NE(difference("1001", "1000", "float_absolute_tolerance 0.5"), "");
  EXPECT_NE(difference("0.0001", "0", "float_relative_tolerance 0.5"), "");
  EXPECT_EQ(difference("-.0001", "0.", "float_relative_tolerance 0.5 float_absolute_tolerance 0.001"), "");
  for (const char* not_a_number : {"nan", "inf", "0x1", "1f", "1e", "1,0", "1e999"}) {
    EXPECT_NE(difference(not_a_number, "1", "float_tolerance 10"), "") << not_a_number;
  }
  EXPECT_NE(difference("1", "1e999", "float_tolerance 1"), "");
}

TEST(Compare, RefusesBadFlags) {
  for (const char* flags : {"float_tolerance", "float_tolerance x", "float_tolerance -1", "case_sensitiv",
                            "float_tolerance 1 float_absolute_tolerance 1"}) {
    EXPECT_THROW(parse_comparison(split_words(flags)), InputError) << flags;
  }
}

// The specification, word for word, with whole files in memory.
bool naively_equal(const std::string& output, const std::string& answer, const Comparison& comparison) {
  const auto spacing = [](const std::string& text) {
    std::string shape;
    for (const char c : text) {
      if (is_space(c) || !shape.ends_with('#')) shape += is_space(c) ? c : '#';
    }
    return shape;
  };
  if (comparison.space_change_sensitive && spacing(output) != spacing(answer)) return false;
  return std::ranges::equal(split_words(output), split_words(answer), [&](const auto& got, const auto& expected) {
    if (comparison.absolute_tolerance && parse_number(expected)) {
      return parse_number(got) &&
             std::abs(*parse_number(got) - *parse_number(expected)) <= *comparison.absolute_tolerance;
    }
    return comparison.case_sensitive ? got == expected : to_lower(got) == to_lower(expected);
  });
}

TEST(Compare, AgreesWithANaiveComparison) {
  constexpr std::string_view kAlphabet = "01.-aA  \n\r";
  std::mt19937 random(1);
  int equal = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string answer;
    for (auto length = random() % 12; length > 0; --length) answer += kAlphabet[random() % kAlphabet.size()];
    std::string output = answer;
    output.replace(random() % (output.size() + 1), random() % 2, random() % 2, kAlphabet[random() % kAlphabet.size()]);
    if (round % 100 == 0) {
      // Puts the edit at the end of the comparison's buffer.
      const std::string padding = std::string((64 << 10) - 1 - random() % 12, 'x') + ' ';
      answer.insert(0, padding);
      output.insert(0, padding);
    }
    const Comparison comparison{random() % 2 == 0, random() % 3 == 0,
                                random() % 2 == 0 ? std::optional(0.5) : std::nullopt};
    const bool expected = naively_equal(output, answer, comparison);
    equal += expected ? 1 : 0;
    ASSERT_EQ(!compare_output(sealed_file(output).get(), sealed_file(answer).get(), comparison), expected) << round;
  }
  EXPECT_GT(equal, 1500);
  EXPECT_LT(equal, 4500);
}

}  // namespace
}  // namespace gavel
