#include "runner/model/rules/points.hpp"

#include <gtest/gtest.h>

namespace gavel {
namespace {

CheckResult said(Verdict verdict, std::optional<double> score = {}, std::optional<double> share = {}) {
  return {{verdict}, {}, score, share};
}

TEST(AwardPoints, FollowsTheTestsScale) {
  struct Case {
    const char* name;
    TestCase test;
    CheckResult result;
    Verdict verdict;
    double points;
    bool scored = true;
    std::optional<double> full_points;
  };
  const TestCase ignores{.points = 20, .reject_points = -1};
  const TestCase takes{.points = 20, .checker_score = CheckerScore::optional};
  const TestCase unbounded{.checker_score = CheckerScore::required, .points_are_maximum = false};
  const std::vector<Case> cases{
      {"accepted", ignores, said(Verdict::AC), Verdict::AC, 20},
      {"rejected", ignores, said(Verdict::TLE), Verdict::TLE, -1},
      {"a Kattis score that is ignored", ignores, said(Verdict::AC, NAN), Verdict::AC, 20},
      {"a Kattis score", takes, said(Verdict::AC, 5), Verdict::AC, 5},
      {"a multiplier", takes, said(Verdict::AC, {}, 0.5), Verdict::AC, 10},
      {"no score", takes, said(Verdict::AC), Verdict::AC, 20},
      {"too high a score", takes, said(Verdict::AC, 21), Verdict::JE, 0},
      {"a negative score", takes, said(Verdict::AC, -1), Verdict::JE, 0},
      {"no number", takes, said(Verdict::AC, NAN), Verdict::JE, 0},
      {"too high a multiplier", takes, said(Verdict::AC, {}, 1.5), Verdict::JE, 0},
      {"both files", takes, said(Verdict::AC, 5, 0.5), Verdict::JE, 0},
      {"a forbidden score", {.checker_score = CheckerScore::forbidden}, said(Verdict::AC, 0), Verdict::JE, 0},
      {"a score that is not read",
       {.checker_score = CheckerScore::forbidden, .pass_fail_only = true},
       said(Verdict::AC, 5),
       Verdict::AC,
       0},
      {"a missing score", unbounded, said(Verdict::AC), Verdict::JE, 0},
      {"an unbounded score", unbounded, said(Verdict::AC, 1e6), Verdict::AC, 1e6},
      {"testlib points as a share", ignores, said(Verdict::WA, 0.25), Verdict::WA, 5},
      {"the whole share", ignores, said(Verdict::WA, 1), Verdict::AC, 20},
      {"testlib points as they are", takes, said(Verdict::WA, 5), Verdict::WA, 5},
      {"all of them", takes, said(Verdict::WA, 20), Verdict::AC, 20},
      {"more than all", takes, said(Verdict::WA, 25), Verdict::JE, 0},
      {"none of none", {.checker_score = CheckerScore::optional}, said(Verdict::WA, 0), Verdict::WA, 0},
      {"partially correct", takes, said(Verdict::WA, {}, 0.4), Verdict::WA, 8},
      {"percent", takes, said(Verdict::WA, 40), Verdict::WA, 8, true, 100},
      {"a hundred percent", takes, said(Verdict::WA, 100), Verdict::AC, 20, true, 100},
      {"a part, without scores", takes, said(Verdict::WA, 5), Verdict::WA, 0, false},
      {"percent, without points", {}, said(Verdict::WA, 40), Verdict::WA, 0, false, 100},
  };
  for (Case one : cases) {
    EXPECT_DOUBLE_EQ(award_points({.checking = {.full_points = one.full_points}, .scoring = {.is_scored = one.scored}},
                                  one.test, one.result),
                     one.points)
        << one.name;
    EXPECT_EQ(to_text(one.result.verdict), to_text(one.verdict)) << one.name;
  }
}

}  // namespace
}  // namespace gavel
