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

// Reads a and b, and prints this.
std::string printing(const std::string& value) {
  return "#include <stdio.h>\nint main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  printf(\"%d\\n\", " +
         value + ");\n}\n";
}

// So few inputs that the search tries them all, and ends by itself.
constexpr const char* kTwoDigits = "a, b: 0..4";
constexpr const char* kGreater = "a > b ? a : b";

class Harden : public ::testing::Test {
 protected:
  void SetUp() override {
    play_.write("right.c", printing(kGreater));
    add_test("p", "1", "0 4\n", "4\n");
    add_test("p", "2", "4 0\n", "4\n");
    play_.write("class/ann.c", printing(kGreater));
  }

  void add_test(const std::string& folder, const std::string& name, const std::string& input,
                const std::string& answer) const {
    play_.write(folder + "/" + name + ".in", input);
    play_.write(folder + "/" + name + ".ans", answer);
  }

  Finished harden(Words arguments) const {
    arguments.insert(arguments.begin(), "harden");
    arguments.insert(arguments.end(), {"--seconds", "300"});
    return play_.gavel(arguments);
  }

  Playground play_;
};

TEST_F(Harden, ShowsAcceptedSubmissionsWrongAndWritesFewTestsThatCatchThem) {
  play_.write("class/bob.c", printing("a + b"));
  play_.write("class/李雷.c", printing("a == b ? 0 : a > b ? a : b"));
  play_.write("class/dan.c", printing("a"));
  const Finished run =
      harden({"p", "class", "--reference", "right.c", "--spec", kTwoDigits, "--out", "more", "--json", "h.json"});
  EXPECT_EQ(run.code, 1) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 new test\n   1. 1 1\n"), ContainsRegex("bob.c +WA +100 → 0"),
                             HasSubstr("3 of 4 accepted, and 2 of those shown wrong")));
  EXPECT_THAT(play_.read("h.json"), AllOf(HasSubstr("\"contestant\": \"李雷\""), HasSubstr("\"new_score\": 0")));
  const Graded graded = grade(play_, {"more", "class"});
  EXPECT_EQ(graded["ann.c"].verdict, "AC");
  EXPECT_EQ(graded["bob.c"].verdict, "WA");
  EXPECT_EQ(graded["李雷.c"].verdict, "WA");
  EXPECT_EQ(list_files(play_ / "p").size(), 4U);
}

TEST_F(Harden, FindsNothingInGoodTestsThoughMutantsAreEquivalent) {
  const Finished run = harden({"p", "class", "--reference", "right.c", "--spec", kTwoDigits});
  EXPECT_EQ(run.code, 0) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 accepted, and 0 of those shown wrong"), HasSubstr("Found nothing")));
}

TEST_F(Harden, NamesTheLineOfAMutantAndABoundThatNoTestReaches) {
  play_.write("q/input.spec", "a: 0..2e9 where a == 0 or a == 2e9, b: a\n");
  add_test("q", "1", "0 0\n", "0\n");
  play_.write("sum.py", "a, b = map(int, input().split())\nif a > 0:\n    a += b\nprint(a)\n");
  play_.write("sum.c",
              "#include <stdio.h>\nint main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  long long sum = a;\n  "
              "sum += b;\n  printf(\"%lld\\n\", sum);\n}\n");
  EXPECT_THAT(harden({"q", "--reference", "sum.c"}).out,
              AllOf(HasSubstr("line 5 (all types): WA on test 1\n      - long long sum = a;\n      + int sum = a;"),
                    HasSubstr("no test had a at its upper bound 2000000000 (the greatest is 0)")));
  EXPECT_THAT(harden({"q", "--reference", "sum.py"}).out, HasSubstr("line 2 (branch)"));
  EXPECT_THAT(play_.gavel({"verify", "q"}).out, HasSubstr("warning: no test has a at its upper bound"));
}

TEST_F(Harden, FillsASettersSetUpWithUnshrunkInputs) {
  add_test("q", "1", "0 0\n", "0\n");
  const Finished run =
      harden({"q", "--reference", play_.write("step.c", printing("a > 20 ? b : 0")), "--spec", "a: 0..40, b: 0..9"});
  EXPECT_THAT(run.out, AllOf(HasSubstr(". 20 1\n"), HasSubstr("not shrunk"), HasSubstr("49 new tests"))) << run;
}

TEST_F(Harden, NeverTakesAMajorityForTheTruth) {
  for (const char* name : {"bob", "cy", "dan", "eve"})
    play_.write("class/" + std::string(name) + ".c", printing("a + b"));
  const Finished alone = harden({"p", "class", "--spec", kTwoDigits, "--out", "more"});
  EXPECT_EQ(alone.code, 1);
  EXPECT_THAT(
      alone.out,
      AllOf(HasSubstr("They disagree on 1 1\n    4 print 2\n      bob, cy, dan, eve\n    1 print 1\n      ann\n"),
            HasSubstr("No test is written")));
  EXPECT_FALSE(fs::exists(play_ / "more"));
  EXPECT_THAT(harden({"p", "class", "--spec", kTwoDigits, "--reference", "right.c"}).out,
              AllOf(HasSubstr("the reference or the description may be the one at fault"),
                    HasSubstr("4 of those shown wrong")));
}

TEST_F(Harden, GoesOnAfterACrashOfTheGeneratorUnlessItOnlyCrashes) {
  const auto with = [&](const std::string& crashes) {
    play_.write("gen.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { n = atoi(v[1]); if (" +
                             crashes + ") return 7; puts(\"1 1\"); }\n");
    return harden({"p", play_.write("sum.c", printing("a + b")), "--reference", "right.c", "--generator", "gen.c"});
  };
  const Finished once = with("n == 1");
  EXPECT_THAT(once.out, HasSubstr("1 of 1 accepted, and 1 of those shown wrong")) << once;
  EXPECT_THAT(once.err, HasSubstr("left out 1 input, as the generator exited with code 7 (seed 1)"));
  const Finished always = with("n > 0");
  EXPECT_EQ(always.code, 3);
  EXPECT_THAT(always.err, HasSubstr("no input could be tried: the generator exited with code 7"));
}

TEST_F(Harden, TellsUntriedMutantsFromThoseThatDoNotCompile) {
  play_.write("short.c", "int one[1];\n_Static_assert(sizeof one > 3, \"\");\n_Static_assert(4 >= 4, \"\");\n" +
                             printing(kGreater));
  const Words common{"p", "--reference", "short.c", "--spec", kTwoDigits};
  EXPECT_THAT(harden(common).out, AllOf(HasSubstr(" did not compile.\n"), Not(HasSubstr("not tried"))));
  EXPECT_THAT(play_.gavel({"harden", "p", "--reference", "short.c", "--spec", kTwoDigits, "--seconds", "0.001"}).out,
              HasSubstr("were not tried: give more --seconds"));
}

TEST_F(Harden, RefusesAReferenceThatFailsTheTests) {
  const Finished run = harden({"p", "--spec", kTwoDigits, "--reference", play_.write("wrong.c", printing("a"))});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, HasSubstr("wrong.c: the reference fails the test 1"));
}

TEST_F(Harden, RefusesAWrongReferenceOfWhichItMakesNoMutants) {
  const std::string script = play_.write("first.sh", "#!/bin/sh\nread a b\necho $a\n", true);
  const Finished run = harden({"p", "class", "--spec", kTwoDigits, "--reference", script});
  EXPECT_EQ(run.code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("first.sh: the reference fails the test 1"));
}

TEST_F(Harden, AFolderWithoutAReferenceStaysSoundWithItsNewTests) {
  play_.write("class/bob.c", printing("a + b"));
  ASSERT_EQ(harden({"p", "class", "--spec", kTwoDigits, "--reference", "right.c", "--out", "p"}).code, 1);
  EXPECT_EQ(grade(play_, {"p", "class"})["bob.c"].verdict, "WA");
  EXPECT_THAT(play_.gavel({"verify", "p"}).out, HasSubstr("0 faults"));
}

TEST_F(Harden, WritesNoTestThatWouldHideTheOthers) {
  play_.write("named/input.txt", "0 4\n");
  play_.write("named/output.txt", "4\n");
  const Finished run = harden({"named", "--spec", kTwoDigits, "--reference", "right.c", "--out", "named"});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, HasSubstr("the problem's own would be skipped"));
}

TEST_F(Harden, WritesToAFolderOnlyWhatItsSubtaskAllows) {
  play_.write("k/problem.yaml", "problem_format_version: 2025-09\nname: K\nlimits: {time_limit: 2}\n");
  play_.write("k/generators/input.spec", "a, b: 0..4\nsubtask small: a <= 1, b <= 1\n");
  play_.write("k/submissions/accepted/right.c", printing(kGreater));
  add_test("k/data/secret", "1", "0 4\n", "4\n");
  play_.write("class/late.c", printing("a == 3 ? 0 : a > b ? a : b"));
  play_.write("class/sum.c", printing("a + b"));
  const Finished run = harden({"./k", "class", "--out", "k/data/secret/small"});
  EXPECT_THAT(run.out, AllOf(HasSubstr("sum.c"), Not(HasSubstr("late.c")))) << run;
  EXPECT_THAT(play_.gavel({"verify", "./k"}).out, HasSubstr("0 faults"));
}

TEST_F(Harden, WritesIntoAPackageOnlyWhatItsOwnDescriptionAllows) {
  play_.write("k/problem.yaml", "problem_format_version: 2025-09\nname: K\nlimits: {time_limit: 2}\n");
  play_.write("k/generators/input.spec", "a: 0..2, b: 0..4\n");
  play_.write("k/submissions/accepted/right.c", printing(kGreater));
  add_test("k/data/secret", "1", "0 4\n", "4\n");
  play_.write("class/late.c", printing("a == 3 ? 0 : a > b ? a : b"));
  const Finished run = harden({"./k", "class", "--spec", kTwoDigits, "--out", "k"});
  EXPECT_THAT(run.out, HasSubstr("2 of 2 accepted, and 0 of those shown wrong")) << run;
  EXPECT_THAT(play_.gavel({"verify", "./k"}).out, HasSubstr("0 faults"));
}

TEST_F(Harden, LeavesOutASubmissionThatIsAcceptedForAnotherGroup) {
  play_.write("k/problem.yaml", "name: K\ntype: scoring\n");
  play_.write("k/.timelimit", "2\n");
  play_.write("k/generators/input.spec", "a, b: 0..4\nsubtask 1: a == 0\n");
  play_.write("k/submissions/accepted/right.c", printing(kGreater));
  play_.write("k/data/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted\n");
  add_test("k/data/secret/group1", "1", "0 4\n", "4\n");
  add_test("k/data/secret/group2", "1", "4 0\n", "4\n");
  const Finished run = harden({"./k", play_.write("partial.c", printing("b"))});
  EXPECT_THAT(run.out, HasSubstr("1 of 1 accepted, and 0 of those shown wrong")) << run;
}

TEST_F(Harden, PutsATestInItsSubtaskAndIntoThePlan) {
  play_.write("k/problem.yaml", "problem_format_version: 2025-09\nname: K\ntype: scoring\nlimits: {time_limit: 2}\n");
  play_.write("k/generators/input.spec", "a, b: 0..4\nsubtask 1: a <= 1, b <= 1\n");
  play_.write("k/submissions/accepted/right.c", printing(kGreater));
  for (const auto& [group, most] : {std::pair("k/data/secret/group1", "1"), std::pair("k/data/secret/group2", "4")}) {
    play_.write(std::string(group) + "/test_group.yaml", most[0] == '1' ? "max_score: 30\n" : "max_score: 70\n");
    add_test(group, "1", "0 " + std::string(most) + "\n", std::string(most) + "\n");
    add_test(group, "2", std::string(most) + " 0\n", std::string(most) + "\n");
  }
  play_.write("class/partial.c", printing("a != b"));
  play_.write("class/late.c", printing("a == 3 ? 0 : a > b ? a : b"));
  const Finished run = harden({"./k", "class", "--out", "k/data/secret"});
  EXPECT_THAT(run.out, AllOf(ContainsRegex("partial.c +WA +30 → 0"), ContainsRegex("late.c +WA +100 → 30"))) << run;
  EXPECT_THAT(play_.read("k/generators/tests.txt"),
              AllOf(HasSubstr("\ngroup1/harden-"), HasSubstr("\ngroup2/harden-")));
  EXPECT_EQ(grade(play_, {"./k", "class"})["late.c"].score, 30);
  EXPECT_EQ(play_.gavel({"verify", "./k"}).code, 0);
  EXPECT_EQ(harden({"./k", "class"}).code, 0);
}

TEST_F(Harden, GivesTheSameTestsWithAnyNumberOfJobs) {
  play_.write("step.c", printing("a > 20 && b < 7 ? a - b : b"));
  add_test("q", "1", "0 0\n", "0\n");
  const auto tests_with = [&](const char* jobs) {
    harden({"q", "--reference", "step.c", "--spec", "a, b: 0..1e4", "--effort", "0.3", "--jobs", jobs, "--out", jobs});
    Words names;
    for (const fs::path& file : list_folder(play_ / jobs)) names.push_back(file.filename());
    return names;
  };
  const Words alone = tests_with("1");
  EXPECT_GT(alone.size(), 20U);
  EXPECT_EQ(tests_with("3"), alone);
}

TEST_F(Harden, HuntsThePackagesOwnWrongProgramsAndNamesThoseThatEscape) {
  play_.write("p/input.spec", kTwoDigits);
  play_.write("p/submissions/accepted/right.c", printing(kGreater));
  play_.write("p/submissions/wrong_answer/four.c", printing("4"));
  play_.write("p/submissions/wrong_answer/caught.c", printing("a"));
  play_.write("p/submissions/wrong_answer/right_after_all.c", printing(kGreater));
  const Finished run = harden({"p", "--reference", "right.c"});
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.out, AllOf(ContainsRegex("four.c +WA"), Not(HasSubstr("caught.c")),
                             HasSubstr("wrong_answer/right_after_all.c is meant to fail")))
      << run;
}

TEST_F(Harden, NothingToTryIsNoSuccess) {
  const Finished run =
      harden({"p", "--spec", kTwoDigits, "--reference", play_.write("r.py", "print(max(input().split()))\n")});
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("no mutant and no accepted submission"), Not(HasSubstr("Found nothing"))));
}

TEST_F(Harden, AddsACounterexampleToEachSubtaskThatAllowsIt) {
  play_.write("k/problem.yaml", "problem_format_version: 2025-09\nname: K\ntype: scoring\nlimits: {time_limit: 2}\n");
  play_.write("k/generators/input.spec", "a, b: 0..4\nsubtask 1: a <= 1\nsubtask 2: a == 0\nsubtask 3: a <= 4\n");
  play_.write("k/submissions/accepted/right.c", printing(kGreater));
  for (const auto& [group, points] : {std::pair("1", "20"), std::pair("2", "30"), std::pair("3", "50")}) {
    play_.write(std::string("k/data/secret/group") + group + "/test_group.yaml",
                std::string("max_score: ") + points + "\n");
    add_test(std::string("k/data/secret/group") + group, "1", "0 4\n", "4\n");
  }
  const Finished run = harden({"./k", play_.write("sum.c", printing("a + b"))});
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 1  in secret/group1, secret/group3\n"), ContainsRegex("sum.c +WA +100 → 30")))
      << run;
}

TEST_F(Harden, LetsAnInteractorJudge) {
  play_.write("i/problem.yaml",
              "problem_format_version: 2025-09\ntype: interactive\nname: I\nlimits: {time_limit: 5}\n");
  add_test("i/data/secret", "1", "0 4\n", "");
  play_.write("i/input.spec", kTwoDigits);
  play_.write("i/output_validator/judge.c", R"(#include <stdio.h>
int main(int count, char** words) {
  int a, b, said;
  fscanf(fopen(words[1], "r"), "%d %d", &a, &b);
  printf("%d %d\n", a, b);
  fflush(stdout);
  return scanf("%d", &said) == 1 && said == (a > b ? a : b) ? 42 : 43;
})");
  play_.write("class/sum.c", printing("a + b"));
  const Finished run = harden({"./i", "class", "--out", "i/data/secret"});
  EXPECT_THAT(run.out, HasSubstr("2 of 2 accepted, and 1 of those shown wrong")) << run;
  EXPECT_EQ(grade(play_, {"./i", "class"})["sum.c"].verdict, "WA");
  EXPECT_EQ(grade(play_, {"./i", "class"})["ann.c"].verdict, "AC");
}

TEST_F(Harden, LearnsTheBoundsFromAValidatorWhoseHeaderIsElsewhereInTheRepository) {
  play_.write("repo/.git/HEAD", "");
  play_.write("repo/common/limit.h", "#define LIMIT 300\n");
  play_.write("repo/k/problem.yaml", "problem_format_version: 2025-09\nname: K\nlimits: {time_limit: 2}\n");
  play_.write("repo/k/input_validators/v/v.c", R"(#include <stdio.h>
#include "limit.h"
int main(void) { long long a, b; return scanf("%lld %lld", &a, &b) == 2 && a >= 0 && a <= LIMIT && b >= 0 && b <= 9 ? 42 : 43; })");
  fs::create_symlink("../../../common/limit.h", play_ / "repo/k/input_validators/v/limit.h");
  add_test("repo/k/data/sample", "1", "0 4\n", "4\n");
  add_test("repo/k/data/sample", "2", "3 1\n", "3\n");
  const Finished run =
      harden({"repo/k", play_.write("char.c", printing("(char)(a > b ? a : b)")), "--reference", "right.c"});
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("a: 0..300, b: 0..9"), HasSubstr("on 128 0: "), Not(HasSubstr("rest on a guess"))))
      << run;

  for (const char* secret : {"repo/common/key.txt", "repo/.hidden/key.h", "outside.h"}) {
    play_.write(secret, "secret\n");
    fs::remove(play_ / "repo/k/input_validators/v/limit.h");
    fs::create_symlink(play_ / secret, play_ / "repo/k/input_validators/v/limit.h");
    EXPECT_THAT(play_.gavel({"verify", "repo/k"}).err, HasSubstr("outside the problem")) << secret;
  }
}

TEST_F(Harden, StressMeetsASlowProgramWithALargeInputEarly) {
  play_.write("slow.c",
              "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n); while (n == 1000 && "
              "clock() < 9 * CLOCKS_PER_SEC) {} }\n");
  const Words common{"stress", "slow.c", "--time-limit", "0.2", "--shrink-seconds", "0", "--count", "30", "--spec"};
  const auto with = [&](const char* spec) {
    Words words = common;
    words.emplace_back(spec);
    return play_.gavel(words).out;
  };
  EXPECT_THAT(with("n: 1..1000; a[n]: 0..9"), AllOf(HasSubstr("size 100"), HasSubstr("TLE: ")));
  EXPECT_THAT(with("n: 1..999; a[n]: 0..9"), AllOf(HasSubstr("The slowest took "), Not(HasSubstr("TLE"))));
}

}  // namespace
}  // namespace gavel::testing
