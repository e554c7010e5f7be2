// Subtasks that a description gives points, from grading to export.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kScored =
    "n: 1..100\nsubtask 1 (20 points): n <= 5\nsubtask even, 30 points: n % 2 == 0\nsubtask 3 (50 points)\n";

class Subtasks : public ::testing::Test {
 protected:
  void SetUp() override {
    play_.write("p/problem.yaml", "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 2}\n");
    play_.write("p/generators/input.spec", kScored);
    for (const std::string name : {"sample/1", "secret/2", "secret/5", "secret/99", "secret/100"}) {
      for (const char* extension : {".in", ".ans"}) play_.write("p/data/" + name + extension, name.substr(7) + "\n");
    }
    write_echo("p/submissions/accepted/right.c", "0");
    write_echo("class/small.c", "n > 5");
    write_echo("class/even.c", "n % 2");
    write_echo("class/two.c", "n == 2");
  }

  void write_echo(const std::string& file, const std::string& is_wrong) const {
    play_.write(file, "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", " + is_wrong +
                          " ? 0 : n); }\n");
  }

  std::vector<std::optional<double>> scores_on(const std::string& problem) const {
    const Graded graded = grade(play_, {problem, "class"});
    return {graded["small.c"].score, graded["even.c"].score, graded["two.c"].score};
  }

  Playground play_;
};

TEST_F(Subtasks, ATestCountsInEachThatItFitsAndIsRunOnce) {
  EXPECT_THAT(scores_on("./p"), ::testing::ElementsAre(20, 30, 0));
  const Graded graded = grade(play_, {"./p", "p/submissions/accepted/right.c"});
  EXPECT_EQ(graded["right.c"].score, 100);
  EXPECT_EQ(graded["right.c"].tests.size(), 5U);
}

TEST_F(Subtasks, EveryExportScoresTheSame) {
  for (const std::string format : {"2025-09", "legacy", "plain"}) {
    const Finished run = play_.gavel({"export", "./p", "as-" + format, "--format", format});
    ASSERT_EQ(run.code, 0) << run;
    EXPECT_THAT(scores_on("as-" + format), ::testing::ElementsAre(20, 30, 0)) << format;
    // Other judges do not read the description.
    fs::remove(play_ / ("as-" + format + (format == "plain" ? "/input.spec" : "/generators/input.spec")));
    EXPECT_THAT(scores_on("as-" + format), ::testing::ElementsAre(20, 30, 0)) << format;
  }
}

TEST_F(Subtasks, WhatCannotBeScoredIsRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"subtask 1 (20 points): n <= 5\n", "the test secret/100 fits no subtask"},
      {"subtask 1 (20 points): n == 7\nsubtask 2 (80 points)\n", "no test fits the subtask 1"},
      {"subtask 1 (20 points): n <= 5\nsubtask 2: n > 5\n", "line 3, column 1: either every subtask has points"},
      {"subtask \"../up\" (100 points)\n", "cannot be named '../up'"},
      {"subtask sample (100 points)\n", "cannot be named 'sample'"},
      {"subtask 1 (50 points)\nsubtask subtask1 (50 points)\n", "cannot be named 'subtask1'"},
      {"subtask 1 (100 points): m <= 5\n", "nothing before this is named 'm'"}};
  for (const auto& [subtasks, message] : cases) {
    play_.write("p/generators/input.spec", "n: 1..100\n" + subtasks);
    const Finished run = play_.gavel({"grade", "./p", "class"});
    EXPECT_EQ(run.code, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(Subtasks, VerifySaysWhenTheyHaveNoPointsOrNoExampleTellsThemApart) {
  write_echo("p/submissions/wrong_answer/small.c", "n > 5");
  EXPECT_THAT(play_.gavel({"verify", "./p"}).out,
              AllOf(HasSubstr("failing another: even, subtask3\n"), HasSubstr("0 faults")));
  write_echo("p/submissions/wrong_answer/even.c", "n % 2");
  EXPECT_THAT(play_.gavel({"verify", "./p"}).out, AllOf(Not(HasSubstr("apart")), Not(HasSubstr("no points"))));
  play_.write("p/generators/input.spec", "n: 1..100\nsubtask 1: n <= 5\nsubtask 2: n <= 100\n");
  EXPECT_THAT(play_.gavel({"verify", "./p"}).out, HasSubstr("the subtasks have no points"));
}

TEST_F(Subtasks, ASearchKeepsWithinThemAndTriesMutantsInEach) {
  play_.write("p/generators/input.spec", "n: 1..100\nsubtask 1 (70 points): n >= 90\nsubtask 2 (30 points): n <= 5\n");
  write_echo("gap.c", "n == 50");
  EXPECT_EQ(play_.gavel({"stress", "./p", "gap.c", "--no-explain", "--count", "900"}).code, 0);
  play_.write(
      "twice.c",
      "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); if (n == 93) n = -n; printf(\"%d\\n\", n); }\n");
  EXPECT_THAT(play_.gavel({"harden", "./p", "--reference", "twice.c"}).out, HasSubstr(". 93  in subtask1\n"));
}

TEST_F(Subtasks, AFolderWithOnlySomeOfTheTestsIsNotScoredByThem) {
  play_.write("p/generators/input.spec", replace_all(kScored, "100\n", "100\noutput:\n  x: 0..100\n  same x\n"));
  ASSERT_EQ(play_.gavel({"stress", "./p", "class/small.c", "--no-explain", "--out", "found"}).code, 1);
  EXPECT_THAT(play_.read("found/generators/input.spec"), HasSubstr("same x"));
  EXPECT_THAT(scores_on("found"), ::testing::ElementsAre(0, 100, 100));
}

TEST_F(Subtasks, HardenLowersEachScoreThatItsTestConcerns) {
  write_echo("four.c", "n == 4");
  const Finished run = play_.gavel({"harden", "./p", "four.c", "--out", "p/data/secret"});
  EXPECT_THAT(run.out, AllOf(HasSubstr("4  in subtask1, even, subtask3\n"), ContainsRegex("four.c +WA +100 → 0")))
      << run;
  EXPECT_EQ(grade(play_, {"./p", "four.c"})["four.c"].score, 0);
}

}  // namespace
}  // namespace gavel::testing
