// The commands that use a description of the input.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kArray = "n: 1..2e5; a[n]: -1e9..1e9";

// Prints the greatest of n numbers, with `fault` done for each number x.
std::string greatest(const std::string& fault) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
         "int main(void) { int n, x, best = -2000000000; scanf(\"%d\", &n);\n"
         "for (int i = 0; i < n; ++i) { scanf(\"%d\", &x); " +
         fault + "; if (x > best) best = x; } printf(\"%d\\n\", best); }\n";
}

class Described : public ::testing::Test {
 protected:
  void SetUp() override {
    play_.write("right.c", greatest(""));
    play_.write("wrong.c", greatest("if (i == 2 && x > 5) continue"));
  }

  void write_tests(const std::string& folder) const {
    const std::vector<std::pair<std::string, std::string>> tests{
        {"1\n0\n", "0\n"}, {"2\n9 1\n", "9\n"}, {"5\n1 2 3 9 0\n", "9\n"}, {"4\n7 7 7 7\n", "7\n"}};
    for (std::size_t i = 0; i < tests.size(); ++i) {
      play_.write(folder + "/" + std::to_string(i + 1) + ".in", tests[i].first);
      play_.write(folder + "/" + std::to_string(i + 1) + ".ans", tests[i].second);
    }
  }

  void write_package() const {
    write_tests("p/data/secret");
    play_.write("p/problem.yaml", "name: Greatest\n");
    play_.write("p/.timelimit", "2\n");
    play_.write("p/submissions/accepted/right.c", greatest(""));
  }

  Finished stress(Words arguments) const {
    arguments.insert(arguments.begin(), "stress");
    arguments.insert(arguments.end(), {"--seconds", "300", "--shrink-seconds", "300"});
    return play_.gavel(arguments);
  }

  Finished reproduce(const Finished& finding) const {
    constexpr std::string_view kLead = "To reproduce it: ";
    return play_.start_program({"bash", "-c", finding.out.substr(finding.out.find(kLead) + kLead.size())}).wait();
  }

  static constexpr const char* kSmallest = "Input\n3\n0 0 6\n";
  Playground play_;
};

TEST_F(Described, StressFindsAndShrinksFromOneLine) {
  const Finished found = stress({"wrong.c", "--reference", "right.c", "--spec", kArray});
  EXPECT_EQ(found.code, 1) << found;
  EXPECT_THAT(found.out, HasSubstr(kSmallest));
  EXPECT_THAT(reproduce(found).out, HasSubstr(kSmallest));
}

TEST_F(Described, StressShrinksAGivenInputOrThatOfAGenerator) {
  play_.write("my test.in",
              "\xEF\xBB\xBF"
              "6\r\n-5 100 70000 3 9 -8 \r\n");
  EXPECT_THAT(stress({"wrong.c", "--reference", "right.c", "--spec", kArray, "--from", "my test.in"}).out,
              HasSubstr(kSmallest));
  EXPECT_THAT(stress({"wrong.c", "--reference", "right.c", "--from", "my test.in"}).out,
              AllOf(HasSubstr("Input\n3\n"), HasSubstr("rests on a guess")));
  EXPECT_EQ(stress({"right.c", "--reference", "right.c", "--spec", kArray, "--from", "my test.in"}).code, 0);
  const Finished refused = stress({"wrong.c", "--spec", "n: 1..5; a[n]: 0..9", "--from", "my test.in"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("my test.in: not a valid input: line 1, column 1: n is 6"));

  play_.write("my gen.c", R"(#include <stdio.h>
int main(int count, char** words) { printf("4\n%s %s %s 1\n", words[1], words[2], words[3]); return count != 4; })");
  EXPECT_THAT(
      stress({"wrong.c", "--reference", "right.c", "--spec", kArray, "--generator", "my gen.c -7 {size} {seed}"}).out,
      HasSubstr(kSmallest));
}

TEST_F(Described, StressHuntsCrashesWithoutAReference) {
  const Finished found =
      stress({play_.write("crash.c", greatest("if (i == 2 && x > 5) abort()")), "--spec", kArray, "--out", "found"});
  EXPECT_THAT(found.out, AllOf(HasSubstr(kSmallest), HasSubstr("RTE: "), Not(HasSubstr("reference's output"))));
  EXPECT_EQ(list_folder(play_ / "found").size(), 1U);
  EXPECT_THAT(reproduce(found).out, HasSubstr("RTE: "));
  EXPECT_THAT(stress({"wrong.c", "--spec", kArray, "--count", "50"}).out, HasSubstr("No output was checked"));
}

TEST_F(Described, ASlowReferenceLeavesLargeCasesUncheckedButRun) {
  play_.write("slow.c", greatest("while (n > 50 && clock() < 9 * CLOCKS_PER_SEC) {}"));
  const Words common{"--reference", "slow.c",    "--spec", "n: 1..999; a[n]: 0..9", "--time-limit", "0.5", "--count",
                     "250",         "--profile", "mixed"};
  const auto run = [&](const std::string& submission) {
    Words words = common;
    words.push_back(submission);
    return stress(words);
  };
  EXPECT_THAT(run("right.c").out, HasSubstr("the output was not checked, as the reference is too slow"));
  EXPECT_THAT(run(play_.write("crash.c", greatest("if (i == 500) abort()"))).out, HasSubstr("Input\n501\n0 0 0"));
}

TEST_F(Described, AReferenceThatNeverAnswersIsNoSuccessButLetsAGivenCrashShrink) {
  play_.write("endless.c", "int main(void) { for (volatile int i = 0;;) (void)i; }\n");
  const Finished run =
      stress({"wrong.c", "--reference", "endless.c", "--spec", kArray, "--time-limit", "0.5", "--count", "9"});
  EXPECT_EQ(run.code, 3) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("Too little was tried"), Not(HasSubstr("No failure"))));
  EXPECT_THAT(run.err, HasSubstr("the reference did not finish"));

  play_.write("crash.c", greatest("if (i == 2 && x > 5) abort()"));
  play_.write("big.in", "5\n9 9 9 9 9\n");
  EXPECT_THAT(
      stress({"crash.c", "--reference", "endless.c", "--spec", kArray, "--time-limit", "0.5", "--from", "big.in"}).out,
      HasSubstr(kSmallest));
}

TEST_F(Described, ARepeatedInputIsNoCase) {
  EXPECT_THAT(stress({"right.c", "--reference", "right.c", "--spec", "1; x: 0..2"}).out,
              HasSubstr("No failure in 3 cases"));
}

TEST_F(Described, AReferenceThatCrashesIsNeverPassedOver) {
  play_.write("crash.c", greatest("if (x == 3) abort()"));
  const Finished run = stress({"right.c", "--reference", "crash.c", "--spec", "n: 1..3; a[n]: 0..3"});
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.err, HasSubstr("that the description allows, as the reference"));
}

TEST_F(Described, ValidatorsAndNoAnswerExitFilterWhatIsGenerated) {
  write_tests("p");
  play_.write("p/input.spec", "n: 1..5\na[n]: 0..9\n");
  play_.write("p/valid.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n == 3; }\n");
  play_.write("p/right.c", greatest("if (x == 6) return 9"));
  play_.write("p/generators/gavel.yaml", "validators: [valid.c]\nreference: {program: right.c, no_answer_exit: 9}\n");
  EXPECT_THAT(stress({"p", "wrong.c"}).out, HasSubstr("Input\n4\n0 0 7 0\n"));
  ASSERT_EQ(play_.gavel({"gen", "p", "--seed", "1", "--count", "30", "--out", "set"}).code, 0);
  for (const fs::path& file : list_files(play_ / "set")) {
    if (file.extension() == ".in") {
      EXPECT_THAT(read_file(file, kib(1)), AllOf(Not(::testing::StartsWith("3")), Not(HasSubstr("6"))));
    }
  }
}

TEST_F(Described, APackageNeedsOnlyItsChecktestdataOrElseItsTests) {
  write_package();
  EXPECT_EQ(play_.gavel({"describe", "p"}).out, "n: 1..5\na[n]: 0..9\n");
  EXPECT_THAT(stress({"p", "wrong.c"}).out,
              AllOf(HasSubstr("a[n]: 0..9"), HasSubstr(kSmallest), HasSubstr("rests on a guess")));

  play_.write("p/input_validators/format.ctd", "INT(1, 4, n) NEWLINE REP(n, SPACE) INT(0, 99) END NEWLINE\n");
  EXPECT_THAT(stress({"p", "wrong.c"}).out, AllOf(HasSubstr(kSmallest), Not(HasSubstr("guess"))));
  EXPECT_THAT(play_.gavel({"verify", "p"}).out, HasSubstr("secret/3: not a valid input: line 1, column 1: n is 5"));
}

TEST_F(Described, AnInputOnWhichTheAcceptedSolutionsDisagreeIsNoFinding) {
  write_package();
  play_.write("p/input_validators/format.ctd", "INT(1, 4, n) NEWLINE REP(n, SPACE) INT(-9, 9) END NEWLINE\n");
  // The statement has no negative numbers.
  play_.write("p/submissions/accepted/unsigned.c", greatest("if (x < 0) x = 0"));
  const Finished run = stress({"p", play_.write("other.c", greatest("if (best < 0) best = 0")), "--count", "200"});
  EXPECT_EQ(run.code, 0) << run;
  EXPECT_THAT(run.err, HasSubstr("the accepted unsigned.c fails too"));
}

TEST_F(Described, VerifyHoldsEachGroupToItsSubtaskAndCheckRefusesAnInvalidInput) {
  write_package();
  play_.write("p/data/secret/group2/1.in", "3\n1 2 3\n");
  play_.write("p/data/secret/group2/1.ans", "3\n");
  play_.write("p/generators/input.spec", "n: 1..5\na[n]: 0..9\nsubtask 2: n <= 2\nsubtask huge: n >= 5\n");
  const Finished verified = play_.gavel({"verify", "p"});
  EXPECT_THAT(verified.out, AllOf(HasSubstr("group2/1: not a valid input: line 1, column 1: n <= 2 does not hold"),
                                  HasSubstr("'huge' names no group"), HasSubstr("1 fault,")));
  EXPECT_THAT(play_.gavel({"gen", "p", "--seed", "1", "--size", "1", "--subtask", "huge"}).out,
              ::testing::StartsWith("5\n"));

  play_.write("out", "9\n");
  EXPECT_EQ(play_.gavel({"check", "p", play_.write("untidy.in", "2 \r\n9  1"), "out"}).code, 0);
  const Finished checked = play_.gavel({"check", "p", play_.write("bad.in", "2\n9 10\n"), "out"});
  EXPECT_EQ(checked.code, 2);
  EXPECT_THAT(checked.err, HasSubstr("bad.in: not a valid input: line 2, column 3: a[2] is 10"));
}

TEST_F(Described, ATestForThePackageMustFitItsOwnDescriptionToo) {
  write_package();
  play_.write("p/input.spec", "n: 1..5\na[n]: 0..9\n");
  const auto gen = [&](const char* out) {
    return play_.gavel({"gen", "p", "--spec", "n: 1; a[n]: 10..99", "--seed", "1", "--out", out}).code;
  };
  EXPECT_EQ(gen("elsewhere"), 0);
  EXPECT_EQ(gen("p/data/secret"), 3);
}

TEST_F(Described, NoCommandWritesIntoAPackageWhatItsOwnValidatorsRefuse) {
  write_package();
  play_.write("p/input_validators/short.c",
              "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n < 6 ? 42 : 43; }\n");
  play_.write("any.c", "int main(void) { return 0; }\n");
  play_.write("late.c", greatest("if (i == 5) abort()"));
  const std::vector<Words> commands{{"gen", "p", "--seed", "1"},
                                    {"stress", "p", "late.c", "--count", "3"},
                                    {"harden", "p", "late.c", "--seconds", "0.1"}};
  for (const Words& command : commands) {
    const auto run = [&](const std::string& out) {
      Words words = command;
      words.insert(words.end(), {"--spec", "n: 6; a[n]: 7", "--validator", "any.c", "--out", out});
      return play_.gavel(words);
    };
    const Finished refused = run("p/data/secret");
    EXPECT_EQ(refused.code, 3) << refused;
    EXPECT_THAT(refused.err, HasSubstr("short.c exited with code 43"));
    EXPECT_EQ(list_files(play_ / "p/data").size(), 8U);
    run(command.front());
    EXPECT_TRUE(std::ranges::any_of(list_folder(play_ / command.front()),
                                    [](const fs::path& file) { return file.extension() == ".in"; }));
  }
}

TEST_F(Described, ATestForThePackageKeepsToItsFoldersSubtaskAndToExactBlanks) {
  write_package();
  play_.write("p/input.spec", "n: 1..9\na[n]: 0..9\nsubtask small: n <= 2\nsubtask long: n >= 5\n");
  const auto gen = [&](const char* option, const char* value) {
    return play_.gavel({"gen", "p", option, value, "--seed", "1", "--out", "p/data/secret/small"});
  };
  EXPECT_THAT(gen("--spec", "n: 3; a[n]: 0..9").err, HasSubstr("subtask small"));
  EXPECT_THAT(gen("--subtask", "long").err, HasSubstr("subtask small"));
  play_.write("untidy.c", "#include <stdio.h>\nint main(void) { puts(\"3\\n1 2 9 \"); }\n");
  EXPECT_THAT(play_
                  .gavel({"stress", "p", "wrong.c", "--generator", "untidy.c", "--shrink-seconds", "0", "--out",
                          "p/data/secret"})
                  .err,
              HasSubstr("not written, as it is not a valid input: line 2, column 6"));
  EXPECT_EQ(list_files(play_ / "p/data").size(), 8U);
  EXPECT_EQ(gen("--spec", "n: 2..3; a[n]: 0..9").code, 0);
  EXPECT_THAT(play_.gavel({"verify", "p"}).out, Not(HasSubstr("subtask small)")));
}

TEST_F(Described, WithoutAReferenceAGivenInputHasTheAnswerBesideIt) {
  play_.write("1.in", "4\n1 2 9 3\n");
  play_.write("1.ans", "9\r\n");
  const Finished wrong = stress({"wrong.c", "--from", "1.in"});
  EXPECT_EQ(wrong.code, 1);
  EXPECT_THAT(wrong.out, AllOf(HasSubstr("Input\n4\n1 2 9 3\n"), HasSubstr("The answer\n9\n"), HasSubstr("WA: ")));
  EXPECT_THAT(stress({"right.c", "--from", "1.in"}).out, AllOf(HasSubstr("No failure"), Not(HasSubstr("No output"))));
  play_.write("crash.c", greatest("if (i == 2 && x > 5) abort()"));
  EXPECT_THAT(stress({"crash.c", "--spec", kArray, "--from", "1.in"}).out,
              AllOf(HasSubstr(kSmallest), Not(HasSubstr("The answer"))));
}

TEST_F(Described, AnInputThatMakesTheReferenceDivideByZeroIsNoFinding) {
  const auto dividing = [&](const char* name, const std::string& by) {
    return play_.write(
        name, "#include <stdio.h>\nint main(void) { double x; scanf(\"%lf\", &x); printf(\"%f\", 1 / " + by + "); }\n");
  };
  const Finished run = stress({dividing("guarded.c", "(x ? x : 1)"), "--reference", dividing("plain.c", "x"), "--spec",
                               "x: 0..9", "--compare", "float_tolerance 1e-6"});
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.err, HasSubstr("the reference prints nan or inf"));
}

TEST_F(Described, AMistakeStopsOnlyWhatUsesTheDescription) {
  write_tests("p");
  play_.write("p/input.spec", "n: 1..5\na[m]: 0..9\n");
  EXPECT_EQ(grade(play_, {"p", "right.c"})["right.c"].verdict, "AC");
  for (const Words& command :
       {Words{"verify", "p"}, Words{"gen", "p", "--seed", "1"}, Words{"stress", "p", "right.c"}}) {
    const Finished run = play_.gavel(command);
    EXPECT_EQ(run.code, 2);
    EXPECT_THAT(run.err, HasSubstr("input.spec: line 2, column 3: nothing before this is named 'm'"));
  }
  const Finished none = stress({"right.c", "--spec", "n: 1..5; require n > 5"});
  EXPECT_EQ(none.code, 2);
  EXPECT_THAT(none.err, HasSubstr("found no input"));
}

TEST_F(Described, ADescriptionMayHaveOldLineEndsOrACapitalExtension) {
  const auto gen = [&](const std::string& name, const std::string& text) {
    return play_.gavel({"gen", "--seed", "1", "--spec", play_.write(name, text)});
  };
  EXPECT_EQ(gen("old.spec", "# two lines\rn: 7\rm: 8\r").out, "7\n8\n");
  EXPECT_EQ(gen("FORMAT.CTD", "# one line\rINT(7, 7) NEWLINE\r").out, "7\n");
  EXPECT_THAT(gen("empty.ctd", "").err, HasSubstr("the description is empty"));
}

TEST_F(Described, ExportWritesAValidatorAndAGeneratorThatStandAlone) {
  write_package();
  play_.write("p/input.spec",
              "n: 1..5  # \"é\" \\ ?"
              "?/\na[n]: 0..9\n");
  ASSERT_EQ(play_.gavel({"export", "p", "out", "--format", "legacy"}).code, 0);
  for (const auto& [source, name] : {std::pair("input_validators/input_spec/validator.cpp", "valid"),
                                     std::pair("generators/input_spec.cpp", "gen")}) {
    const Finished built = play_.start_program({"g++", "-std=c++17", std::string("out/") + source, "-o", name}).wait();
    ASSERT_EQ(built.code, 0) << built;
  }
  EXPECT_EQ(play_.start_program({"./valid"}, "1\n9\n").wait().code, 42);
  EXPECT_EQ(play_.start_program({"./valid"}, "1\n9").wait().code, 43);
  EXPECT_EQ(play_.start_program({"./gen", "7"}).wait().out, play_.gavel({"gen", "p", "--seed", "7"}).out);
}

TEST_F(Described, StressSaysWhenAGeneratorIgnoresItsSeed) {
  play_.write("same.c", "#include <stdio.h>\nint main(void) { puts(\"1\\n5\"); }\n");
  const Finished same = stress({"wrong.c", "--reference", "right.c", "--generator", "same.c", "--count", "40"});
  EXPECT_EQ(same.code, 3);
  EXPECT_THAT(same.out, HasSubstr("in 40 cases, answers were compared on only 1 distinct input."));
  EXPECT_THAT(same.err, HasSubstr("ignores its seed"));

  play_.write("fails.c", "#include <stdio.h>\nint main(void) { puts(\"3\\n1 2 9\"); }\n");
  EXPECT_THAT(stress({"wrong.c", "--reference", "right.c", "--generator", "fails.c"}).out,
              HasSubstr("may not give this case again"));

  play_.write("clock.c", R"(#include <stdio.h>
#include <time.h>
int main(void) { struct timespec now; timespec_get(&now, TIME_UTC); printf("3\n1 2 %ld\n", 9 + now.tv_nsec); })");
  const Finished clock = stress({"wrong.c", "--reference", "right.c", "--generator", "clock.c"});
  EXPECT_THAT(clock.out, AllOf(HasSubstr("Add --out DIR"), Not(HasSubstr("To reproduce"))));
  EXPECT_THAT(clock.err, HasSubstr("the same seed gave different inputs"));
}

TEST_F(Described, StressAndGradeShowTheExchangeOfAnInteractiveProblem) {
  play_.use_own_cache();
  play_.write("p/problem.yaml",
              "problem_format_version: 2025-09\ntype: interactive\nname: Twice\nlimits: {time_limit: 5}\n");
  play_.write("p/data/secret/1.in", "70\n");
  play_.write("p/data/secret/1.ans", "");
  play_.write("p/input.spec", "x: 1..1000\n");
  play_.write("p/output_validator/judge.c", R"(#include <stdio.h>
int main(int count, char** words) {
  int x, y;
  fscanf(fopen(words[1], "r"), "%d", &x);
  printf("%d\n", x);
  fflush(stdout);
  return scanf("%d", &y) == 1 && y == 2 * x ? 42 : 43;
})");
  play_.write("twice.c",
              "#include <stdio.h>\nint main(void) { int x; scanf(\"%d\", &x); printf(\"%d\\n\", 2 * x % 100); }\n");
  EXPECT_THAT(stress({"p", "twice.c"}).out, HasSubstr("The exchange\njudge:   50\nprogram: 0\n"));
  for (int cached = 0; cached < 2; ++cached) {
    EXPECT_THAT(play_.gavel({"grade", "p", "twice.c", "--html", "r.html"}).out,
                AllOf(HasSubstr("judge:   70\n"), HasSubstr("program: 40\n")));
    EXPECT_THAT(play_.read("r.html"), HasSubstr("program: 40"));
  }
}

}  // namespace
}  // namespace gavel::testing
