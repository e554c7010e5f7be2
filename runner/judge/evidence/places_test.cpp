#include "runner/judge/evidence/places.hpp"

#include <gtest/gtest.h>

#include "runner/base/error.hpp"
#include "runner/judge/evidence/cases.hpp"
#include "runner/judge/evidence/passage.hpp"
#include "runner/spec/language/parse.hpp"

namespace gavel {
namespace {

TEST(Places, AreReadAsPeopleSaveThem) {
  const Location location = parse_location(
      "\xEF\xBB\xBF"
      "case 3\r\n\r\n output 4:2-5:1 \r\n");
  EXPECT_EQ(location.case_number, 3);
  EXPECT_EQ(location.output.value_or(FileStretch()).last, (FileSpot{5, 1}));
  EXPECT_FALSE(location.input);
  for (const char* bad : {"case 0", "input", "input 1:2-3", "line 4", "input 0"})
    EXPECT_THROW(parse_location(bad), InputError) << bad;
  EXPECT_EQ(parse_steps("0.5 - the start\n1 2:1 move 1\n").at(1).label, "move 1");
  EXPECT_THROW(parse_steps("2 - a\n1 - b\n"), InputError);
}

TEST(Places, AMessageMustNameOneCase) {
  EXPECT_EQ(case_named_in("wrong answer (test case 16)"), 16);
  EXPECT_EQ(case_named_in("case 1 is right, but case 2 is not"), 0);
  EXPECT_EQ(case_named_in("expected lowercase 3"), 0);
}

TEST(Cases, AreNeitherEdgesNorRows) {
  EXPECT_EQ(find_cases(spec::parse_spec("t: 1..9\nrepeat t:\n  a: 1..9\n"), "3\n1\n2\n3\n").size(), 3);
  EXPECT_TRUE(find_cases(spec::parse_spec("n: 1..9\ntree n\n"), "3\n1 2\n2 3\n").empty());
  EXPECT_TRUE(find_cases(spec::parse_spec("n: 1..9, m: 1..9\ngrid n m of \"ab\"\n"), "2 2\nab\nba\n").empty());
}

TEST(Cases, GetNoLinesOfAnAnswerThatMayDivideByChance) {
  const std::vector<InputCase> two(2);
  EXPECT_EQ(match_answers(two, "Case 1:\na\nb\nCase 2:\nc\n").lines.at(1).first.line, 4);
  EXPECT_TRUE(match_answers(two, "a\nb\nc\nd\n").lines.empty());
}

TEST(Passages, MarkWholeCharacters) {
  const Excerpt excerpt = Passage("a\n甲乙丙\n", {{2, 5}, {2, 5}}).excerpt().value_or(Excerpt());
  EXPECT_EQ(excerpt.before + "[" + excerpt.mark + "]" + excerpt.after, "a\n甲[乙]丙");
  EXPECT_FALSE(Passage("a\n", {{7}, {7}}).excerpt());
}

}  // namespace
}  // namespace gavel
