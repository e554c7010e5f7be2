#include "runner/model/rules/losses.hpp"

#include <gmock/gmock.h>

#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Each letter of `outcomes` is a test that is accepted (A), accepted with half its points (H), or wrong (W).
std::vector<std::string> losses_of(const Task& task, std::string_view outcomes) {
  const TestTally tally = [&](std::size_t test) {
    const double points = task.tests[test].points;
    return outcomes[test] == 'W' ? Tally{Verdict::WA, 0} : Tally{Verdict::AC, points / (outcomes[test] == 'H' ? 2 : 1)};
  };
  std::vector<std::string> lines;
  for (const Loss& loss : find_losses(task, evaluate(task.groups, tally, {}), tally)) {
    lines.push_back(loss.group + " " + to_text(loss.points) + "/" + to_text(loss.max_score) +
                    (loss.needs.empty() ? "" : " needs " + loss.needs) +
                    (loss.test ? " test " + std::to_string(*loss.test) : ""));
  }
  return lines;
}

// Test 0 is a sample. Then come "small" with 1 and 2, "loose" with 3 and 4, and "large" with 5.
Task with_subtasks(const std::vector<std::string>& large_needs = {}) {
  Task task;
  task.tests.resize(6);
  task.tests[3].points = 5;
  task.tests[4].points = 25;
  const auto least = Group::Scoring::min;
  std::vector<Subtask> subtasks{{.name = "sample", .scoring = least},
                                {.name = "small", .scoring = least, .points = 20},
                                {.name = "loose", .scoring = Group::Scoring::sum},
                                {.name = "large", .scoring = least, .points = 50}};
  subtasks[0].tests = {0};
  subtasks[1].tests = {1, 2};
  subtasks[2].tests = {3, 4};
  subtasks[3].tests = {5};
  subtasks[3].required = large_needs;
  score_by_subtasks(task, subtasks);
  return task;
}

TEST(Losses, ComeLargestFirstWithTheTestThatCostMost) {
  const Task task = with_subtasks();
  EXPECT_THAT(losses_of(task, "WAWWWW"), ElementsAre("large 50/50 test 5", "loose 30/30 test 4", "small 20/20 test 2"));
  EXPECT_THAT(losses_of(task, "AWWWAA"), ElementsAre("small 20/20 test 1", "loose 5/30 test 3"));
  EXPECT_THAT(losses_of(task, "AAAWAH"), ElementsAre("large 25/50", "loose 5/30 test 3"));
  EXPECT_THAT(losses_of(task, "WAAAAA"), IsEmpty());
}

TEST(Losses, OfAGroupThatWasNotRunLeadToWhatItNeeds) {
  EXPECT_THAT(losses_of(with_subtasks({"sample", "small"}), "AAWAAA"),
              ElementsAre("large 50/50 needs small test 2", "small 20/20 test 2"));
  EXPECT_THAT(losses_of(with_subtasks({"sample"}), "WAAAAA"), ElementsAre("large 50/50 needs sample test 0"));
  Task stopping = with_subtasks();
  stopping.groups.front().stop_on_reject = true;
  EXPECT_THAT(losses_of(stopping, "AAAWAA"), ElementsAre("large 50/50 needs loose test 3", "loose 5/30 test 3"));
}

TEST(Losses, AreOnlyThoseThatLowerTheScore) {
  Task task = with_subtasks();
  task.groups.front().only_last_counts = true;
  EXPECT_THAT(losses_of(task, "AWAAAW"), ElementsAre("large 50/50 test 5"));
  task.groups.front().only_last_counts = false;
  task.groups.front().scoring = Group::Scoring::max;
  EXPECT_THAT(losses_of(task, "AWAAAA"), IsEmpty());
  task.groups.front().scoring = Group::Scoring::sum;
  task.scoring.lower_is_better = true;
  EXPECT_THAT(losses_of(task, "AWAAAA"), IsEmpty());
}

TEST(Losses, NeedABound) {
  Task task = with_subtasks();
  task.tests[5].points_are_maximum = false;
  task.groups.back().max_score = HUGE_VAL;
  EXPECT_THAT(losses_of(task, "AWAAAW"), ElementsAre("small 20/20 test 1"));
}

}  // namespace
}  // namespace gavel
