#include "runner/model/rules/score.hpp"

#include <gtest/gtest.h>

namespace gavel {
namespace {

using Scoring = Group::Scoring;
using Verdicts = Group::Verdicts;
using enum Verdict;

std::string shown(const Tally& tally) { return std::string(to_text(tally.verdict)) + " " + to_text(tally.score); }

TEST(Combine, FollowsTheGroupsRule) {
  struct Case {
    Group group;
    std::vector<Tally> members;
    const char* expected;
  };
  const std::vector<Tally> mixed{{AC, 10}, {WA, 2}, {TLE, 0}, {AC, 4}};
  const std::vector<Case> cases{
      {{.max_score = 30}, {}, "AC 0"},
      {{.max_score = 30}, {{AC, 1}, {AC, 1}}, "AC 30"},
      {{.max_score = 30}, mixed, "WA 0"},
      {{.scoring = Scoring::sum}, mixed, "WA 16"},
      {{.scoring = Scoring::min}, mixed, "WA 0"},
      {{.scoring = Scoring::min}, {{AC, 3}, {AC, -2}}, "AC -2"},
      {{.scoring = Scoring::max}, mixed, "WA 10"},
      {{.scoring = Scoring::average}, mixed, "WA 4"},
      {{.scoring = Scoring::sum, .verdicts = Verdicts::worst_error}, mixed, "TLE 16"},
      {{.scoring = Scoring::sum, .verdicts = Verdicts::worst_error}, {{WA}, {OLE}, {MLE}, {RTE}}, "RTE 0"},
      {{.scoring = Scoring::sum, .verdicts = Verdicts::worst_error}, {{TLE}, {MLE}}, "MLE 0"},
      {{.scoring = Scoring::sum, .verdicts = Verdicts::always_accept}, {{WA, 1}}, "AC 1"},
      {{.scoring = Scoring::sum, .accept_if_any = true}, mixed, "AC 16"},
      {{.scoring = Scoring::sum, .accept_if_any = true}, {{RTE}, {WA}}, "RTE 0"},
      {{.scoring = Scoring::sum, .only_last_counts = true}, mixed, "AC 4"},
  };
  for (std::size_t row = 0; row < cases.size(); ++row) {
    EXPECT_EQ(shown(combine(cases[row].group, cases[row].members)), cases[row].expected) << "row " << row;
  }
}

TEST(Combine, SharesAddUpToTheWhole) {
  EXPECT_EQ(combine({.scoring = Scoring::sum}, std::vector(7, Tally{AC, 100.0 / 7})).score, 100);
}

// The top group sums two others: tests 0 and 1, and tests 2 and 3.
std::vector<Group> two_subtasks(Group first, Group second, Group top = {.stop_on_reject = false}) {
  top.members = {{true, 1}, {true, 2}};
  top.scoring = Scoring::sum;
  first.members = {{false, 0}, {false, 1}};
  second.members = {{false, 2}, {false, 3}};
  return {top, first, second};
}

TEST(Evaluate, AsksForTheTestsThatCountAndNoOther) {
  struct Case {
    const char* name;
    std::vector<Group> groups;
    std::vector<Tally> tests;
    std::vector<std::size_t> counted;
    const char* total;
  };
  const Group forty{.max_score = 40};
  const Group sixty{.max_score = 60};
  const Group each{.stop_on_reject = false, .scoring = Scoring::sum};
  const Group least{.goes_on_with_points = true, .scoring = Scoring::min};
  const Group after_first{.max_score = 60, .required = {1}};
  const std::vector<Tally> first_fails{{WA}, {AC, 5}, {AC, 5}, {AC, 5}};
  const std::vector<Case> cases{
      {"all pass", two_subtasks(forty, sixty), std::vector<Tally>(4), {0, 1, 2, 3}, "AC 100"},
      {"a failure ends its group", two_subtasks(forty, sixty), first_fails, {0, 2, 3}, "WA 60"},
      {"and the top one, if that stops", two_subtasks(forty, sixty, {}), first_fails, {0}, "WA 0"},
      {"a group that goes on", two_subtasks(each, sixty), first_fails, {0, 1, 2, 3}, "WA 65"},
      {"a failed requirement", two_subtasks(forty, after_first), first_fails, {0}, "WA 0"},
      {"a met requirement", two_subtasks(forty, after_first), {{}, {}, {}, {TLE}}, {0, 1, 2, 3}, "TLE 40"},
      {"partial points go on", two_subtasks(least, least), {{WA, 2}, {AC, 5}, {WA}, {}}, {0, 1, 2}, "WA 2"},
      {"a rejection scores nothing",
       two_subtasks(forty, sixty, {.stop_on_reject = false, .rejected_scores_zero = true}),
       first_fails,
       {0, 2, 3},
       "WA 0"},
      {"a JE ends the walk", two_subtasks(each, sixty), {{WA}, {JE}, {}, {}}, {0, 1}, "JE 0"},
      {"a grader decides", two_subtasks({.uses_grader = true}, sixty), std::vector<Tally>(4), {0, 1, 2, 3}, "AC 62"},
  };
  for (const Case& one : cases) {
    std::vector<std::size_t> asked;
    const Evaluation evaluation = evaluate(
        one.groups, [&](std::size_t test) { return one.tests.at(asked.emplace_back(test)); },
        [](const Group&, const std::vector<Tally>& members) { return Tally{AC, static_cast<double>(members.size())}; });
    EXPECT_EQ(asked, one.counted) << one.name;
    EXPECT_EQ(evaluation.counted, one.counted) << one.name;
    EXPECT_EQ(shown(evaluation.total()), one.total) << one.name;
  }
}

}  // namespace
}  // namespace gavel
