#include <gmock/gmock.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

// What must not change: each submission's verdict and score, and how many tests it took to get there.
Words outcomes(const Playground& play, const std::string& problem, Words submissions) {
  submissions.insert(submissions.begin(), problem);
  const Graded graded = grade(play, submissions);
  Words lines{graded.json_at("/problems/0/time_limit_s"), graded.json_at("/problems/0/memory_limit_mib")};
  for (const GradedSubmission& got : graded.submissions) {
    lines.push_back(got.path + " " + got.verdict + " " + to_text(got.score.value_or(-1)) + " " +
                    std::to_string(got.tests.size()));
  }
  return lines;
}

class Exported : public ::testing::TestWithParam<std::string> {};

TEST_P(Exported, GradesTheSameInEveryFormat) {
  const Playground play;
  const fs::path examples = built_in(GetParam()) / "submissions";
  const std::vector<fs::path> wrong = list_files(examples / "wrong_answer");
  const Words submissions{examples / "accepted/reference.cpp", wrong.front(), wrong.back()};
  const Words expected = outcomes(play, GetParam(), submissions);
  ASSERT_EQ(expected.size(), 5);
  for (const std::string format : {"2025-09", "legacy", "plain"}) {
    const Finished finished = play.gavel({"export", GetParam(), format, "--format", format});
    ASSERT_EQ(finished.code, 0) << finished.err;
    EXPECT_FALSE(fs::exists(play / format / "generators/bin"));
    fs::remove(play / format / "generators/gavel.yaml");  // which other judges do not read
    EXPECT_EQ(outcomes(play, format, submissions), expected) << format;
  }
  EXPECT_THAT(play.read("legacy/problem_statement/problem.en.tex"), HasSubstr("\\section*{Input}"));
  EXPECT_THAT(play.read("plain/config.yaml"), HasSubstr("lang: cc.cc17o2"));
  EXPECT_THAT(play.read("2025-09/problem.yaml"), ::testing::ContainsRegex("\ntype: (pass-fail|scoring)\n"));
  EXPECT_TRUE(is_file(play / "plain/checker.cpp") && is_file(play / "plain/1.in") && is_file(play / "plain/1.out"));
}

INSTANTIATE_TEST_SUITE_P(Export, Exported, ::testing::Values("linkgame", "sokoban", "pusher", "pusherhard"),
                         [](const auto& entry) { return entry.param; });

TEST(Export, KeepsTolerancesAndOverwritesNothing) {
  const Playground play;
  write_sum_problem(play);
  play.write("sum/generators/gavel.yaml", "checker: {args: [float_absolute_tolerance, '0.5']}\n");
  const Words submissions{play.write("near.py", "print(sum(map(int, input().split())) + 0.25)\n"),
                          play.write("far.py", "print(sum(map(int, input().split())) + 0.75)\n")};
  for (const std::string format : {"2025-09", "legacy", "plain"}) {
    ASSERT_EQ(play.gavel({"export", "sum", format, "--format", format}).code, 0);
    EXPECT_EQ(outcomes(play, format, submissions), outcomes(play, "sum", submissions)) << format;
    EXPECT_THAT(play.gavel({"export", "sum", format}).err, HasSubstr("already exists"));
  }
  EXPECT_THAT(play.read("2025-09/problem.yaml"), HasSubstr("type: pass-fail\n"));
  EXPECT_THAT(play.read("legacy/problem.yaml"), HasSubstr("float_absolute_tolerance 0.5'"));
}

TEST(Export, RefusesSettingsThatNoFormatCanState) {
  const Playground play;
  write_sum_problem(play);
  for (const auto& [key, value] : Substitutions{{"std", "c++17"}, {"count_stderr", "false"}}) {
    play.write("sum/generators/gavel.yaml", key + ": " + value + "\n");
    EXPECT_THAT(play.gavel({"export", "sum", "out"}).err, HasSubstr("because of '" + key + "' in "));
  }
}

class ExportedComparison : public ::testing::TestWithParam<std::string> {};

TEST_P(ExportedComparison, GivesTheSameVerdicts) {
  const Playground play;
  play.write("p/1.in", "");
  play.write("p/1.ans", " a\n");
  play.write("p/generators/gavel.yaml", "checker: {args: [" + GetParam() + "]}\n");
  Words submissions;
  for (const std::string text : {" a", "a\\n", " A\\n", " a \\n \\n"})
    submissions.push_back(play.write(std::to_string(submissions.size()) + ".py", "print('" + text + "', end='')"));
  const Words expected = outcomes(play, "p", submissions);
  for (const std::string format : {"2025-09", "legacy", "plain"}) {
    ASSERT_EQ(play.gavel({"export", "p", format, "--format", format}).code, 0);
    EXPECT_EQ(outcomes(play, format, submissions), expected) << format;
  }
}

INSTANTIATE_TEST_SUITE_P(Export, ExportedComparison, ::testing::Values("lines", "hydro_default"),
                         [](const auto& entry) { return entry.param; });

TEST(Export, MakesACheckerSayItsVerdictFirstForHydro) {
  const Playground play;
  write_sum_problem(play, "sum", 1);
  play.write("sum/checker.cpp", R"(#include <stdio.h>
int main(int, char** files) {
  fputs("looking", stderr);
  return fgetc(fopen(files[2], "r")) != fgetc(fopen(files[3], "r"));
})");
  ASSERT_EQ(play.gavel({"export", "sum", "out", "--format", "plain"}).code, 0);
  ASSERT_EQ(play.start_program({"/usr/bin/g++", "out/checker.cpp", "-o", "built"}).wait().code, 0);
  const auto says = [&](const std::string& output) {
    return play.start_program({play / "built", "out/1.in", output, "out/1.out"}).wait().err;
  };
  EXPECT_EQ(says("out/1.out"), "ok looking\n");
  EXPECT_EQ(says(play.write("wrong", "x")), "wrong answer looking\n");
}

TEST(Export, WarnsOfLimitsThatHydroTakesOnlyIfItIsToldTo) {
  const Playground play;
  write_sum_problem(play, "sum", 7);
  play.write("sum/generators/gavel.yaml", "limits: {time_limit: 10, memory: 1024}\n");
  EXPECT_THAT(play.gavel({"export", "sum", "out", "--format", "plain"}).err,
              ::testing::AllOf(HasSubstr("total_time_limit"), HasSubstr("memoryMax")));
}

TEST(Export, SaysWhenItLeavesOutTheCheckersOwnTests) {
  const Playground play;
  write_sum_problem(play, "p/data/secret", 1);
  play.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
  play.write("p/data/invalid_input/1.in", "x\n");
  EXPECT_THAT(play.gavel({"export", "p", "legacy", "--format", "legacy"}).err, HasSubstr("leaves out 1 case"));
  EXPECT_THAT(play.gavel({"export", "p", "same"}).err, ::testing::Not(HasSubstr("leaves out")));
  EXPECT_EQ(play.read("same/data/invalid_input/1.in"), "x\n");
}

TEST(Export, StatesATimeLimitThatThePackageLeavesOut) {
  const Playground play;
  write_sum_problem(play, "p/data/secret", 1);
  play.write("p/.timelimit", "2.5\n");
  play.write("p/domjudge-problem.ini", "color=red");
  ASSERT_EQ(play.gavel({"export", "p", "legacy", "--format", "legacy"}).code, 0);
  EXPECT_EQ(play.read("legacy/domjudge-problem.ini"), "color=red\ntimelimit='2.5'\n");
  for (const std::string limits : {"", "limits:\n", "limits: {memory: 64}\n", "limits: # own\n    memory: 64\n"}) {
    play.write("p/problem.yaml", limits + "problem_format_version: 2025-09");
    fs::remove_all(play / "new");
    ASSERT_EQ(play.gavel({"export", "p", "new"}).code, 0) << limits;
    EXPECT_THAT(play.read("new/problem.yaml"), HasSubstr("time_limit: 2.5")) << limits;
  }
}

TEST(Export, WritesMarkdownAsLatex) {
  const Playground play;
  write_sum_problem(play, "p/data/secret", 1);
  play.write("p/problem.yaml", "problem_format_version: 2025-09\nname: A & B\nlimits: {time_limit: 1}\n");
  play.write("p/statement/problem.en.md", R"(It costs $5 or $6, with `$a` and `$b`, if x<y and z>0: $a_1 * b_1 * \{c\}$.

## Scoring

| Group | Limits |
| --- | --- |
| 1 | $|a| \le 5$ |

1. *one*
)");
  ASSERT_EQ(play.gavel({"export", "p", "out", "--format", "legacy"}).code, 0);
  const std::string latex = play.read("out/problem_statement/problem.en.tex");
  for (const char* part : {R"(\problemname{A \& B})", R"(\$5 or \$6, with \texttt{\$a} and \texttt{\$b})", "y and z",
                           R"($a_1 * b_1 * \{c\}$)", R"(\section*{Scoring})", R"(\begin{tabular}{ll})",
                           R"(1 & $|a| \le 5$ \\)", R"(\item \emph{one})"})
    EXPECT_THAT(latex, HasSubstr(part));
}

TEST(Export, WrapsATestlibCheckerAndWritesAZip) {
  const Playground play;
  write_sum_problem(play);
  play.write("sum/checker.py",
             "import sys\ngot, wanted = (open(name).read().strip() for name in sys.argv[2:4])\n"
             "sys.exit(got not in (wanted, '+' + wanted))\n");
  const Words submissions{play.write("plus.py", "print('+%d' % sum(map(int, input().split())))\n"),
                          play.write("wrong.py", "print('x')\n")};
  const Words expected = outcomes(play, "sum", submissions);
  EXPECT_THAT(expected, ::testing::IsSupersetOf({"plus.py AC 100 3", "wrong.py WA 0 1"}));
  for (const std::string format : {"2025-09", "legacy"}) {
    const Finished finished = play.gavel({"export", "sum", format + ".zip", "--format", format});
    ASSERT_EQ(finished.code, 0) << finished.err;
    EXPECT_TRUE(play.read(format + ".zip").starts_with("PK"));
    EXPECT_EQ(outcomes(play, format + ".zip", submissions), expected) << format;
  }
}

TEST(Export, KeepsTheScoresOfAnotherJudgesSubtasks) {
  const Playground play;
  Words submissions;
  for (const std::string number : {"1", "2", "3", "4"}) {
    play.write("p/" + number, number + "\n");
    submissions.push_back(play.write(number + ".py", "print(input().replace('" + number + "', '0'))"));
  }
  const auto scores = [&](const std::string& problem) {
    Words arguments = submissions;
    arguments.insert(arguments.begin(), problem);
    std::vector<double> found;
    for (const GradedSubmission& got : grade(play, arguments).submissions) found.push_back(got.score.value_or(-1));
    std::ranges::sort(found);
    return found;
  };
  const std::string cases = "{in: 2, out: 2, points: 20}, {in: 3, out: 3, points: 20}, {in: 4, out: 4, points: 60}]";
  for (const std::string format : {"2025-09", "plain"}) {
    play.write("p/init.yml", "test_cases: [{in: 1, out: 1, points: 0}, " + cases);
    ASSERT_EQ(play.gavel({"export", "p", format, "--format", format}).code, 0);
    EXPECT_THAT(scores(format), ::testing::ElementsAre(0, 40, 80, 80)) << format;
  }
  play.write("p/init.yml", "test_cases: [" + cases);
  ASSERT_EQ(play.gavel({"export", "p", "legacy", "--format", "legacy"}).code, 0);
  EXPECT_THAT(scores("legacy"), ::testing::ElementsAre(40, 80, 80, 100));
  play.write("p/init.yml", "test_cases: [{in: 1, out: 1, points: 0}, {in: 2, out: 2, points: 10}]");
  EXPECT_THAT(play.gavel({"export", "p", "out", "--format", "plain"}).err, HasSubstr("would get the rest of 100"));
}

TEST(Export, KeepsHydrosMaxSubtasks) {
  const Playground play;
  write_sum_problem(play, "sum", 2);
  play.write("sum/config.yaml",
             "subtasks: [{type: max, cases: [{input: 1.in, output: 1.ans, score: 30}, {input: 2.in, output: 2.ans}]}]");
  ASSERT_EQ(play.gavel({"export", "sum", "plain", "--format", "plain"}).code, 0);
  EXPECT_EQ(grade(play, {"plain", play.write("first.py", "print(" + play.read("sum/1.ans") + ")")})["first.py"].score,
            30);
}

TEST(Export, RefusesByNameAndLeavesNothing) {
  const Playground play;
  write_sum_problem(play, "p/data/secret", 1);
  play.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 1}\n");
  play.write("p/output_validator/v.py", "raise SystemExit(42)\n");
  const Finished finished = play.gavel({"export", "p", "out/p", "--format", "legacy"});
  EXPECT_EQ(finished.code, 2);
  EXPECT_THAT(finished.err, HasSubstr("several passes"));
  EXPECT_TRUE(list_folder(play / "out").empty());
}

TEST(Export, WrapsAValidatorThatExitsWithZero) {
  const Playground play;
  write_sum_problem(play);
  play.write("sum/valid.py", "raise SystemExit(len(open(0, 'rb').read().split()) != 2)\n");
  play.write("sum/generators/gavel.yaml", "validators: [valid.py]\n");
  const Finished finished = play.gavel({"export", "sum", "out", "--format", "2025-09"});
  ASSERT_EQ(finished.code, 0) << finished.err;
  const std::string run = play / "out/input_validators/valid/run";
  EXPECT_EQ(play.start_program({run}, "1 2\n").wait().code, 42);
  EXPECT_EQ(play.start_program({run}, "1\n").wait().code, 43);
}

}  // namespace
}  // namespace gavel::testing
