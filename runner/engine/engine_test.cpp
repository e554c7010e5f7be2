// Every command sees the same problem, and runs its programs in the same way.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class OneEngine : public ::testing::Test {
 protected:
  // A Polygon package of "print the input". Its checker gives the output's second number as points, if there is one.
  void write_polygon(const std::string& judging, const std::string& tests) const {
    here.write(
        "p/problem.xml",
        "<problem><judging " + judging +
            "><testset name='tests'><time-limit>2000</time-limit><input-path-pattern>tests/%d</input-path-pattern>"
            "<answer-path-pattern>tests/%d.a</answer-path-pattern><tests>" +
            tests +
            "</tests></testset></judging><assets><checker><source path='check.py'/></checker><solutions>"
            "<solution tag='main'><source path='main.py'/></solution></solutions></assets></problem>");
    here.write("p/check.py",
               "import sys\nwords = open(sys.argv[2]).read().split()\n"
               "if len(words) == 2: sys.stderr.write('points ' + words[1])\nsys.exit(7 if len(words) == 2 else 0)\n");
    here.write("p/main.py", "print(input())\n");
    here.write("p/generators/gavel.yaml", "generators: [{program: generators/nine.py}]\n");
    here.write("p/generators/nine.py", "print(9)\n");
    for (const std::string name : {"1", "2"}) {
      here.write("p/tests/" + name, name + "\n");
      here.write("p/tests/" + name + ".a", name + "\n");
    }
  }

  std::string earning(int points) const {
    return here.write("earns" + std::to_string(points) + ".py", "print(input(), " + std::to_string(points) + ")\n");
  }

  std::string verdict_on(const std::string& number, const std::string& program, const Words& more = {}) const {
    here.write("own.ans", number + "\n");
    Words arguments{"p", program, "--test", here.write("own.in", number + "\n")};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return grade(here, arguments)[program].verdict;
  }

  // A package whose solutions define twice(), and whose generator prints its seed.
  void write_function_task() const {
    here.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n");
    here.write("p/data/secret/1.in", "1\n");
    here.write("p/data/secret/1.ans", "2\n");
    here.write("p/include/python3/main.py", "from solution import twice\nprint(twice(int(input())))\n");
    here.write("p/include/c/main.c",
               "#include <stdio.h>\nint twice(int);\n"
               "int main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", twice(n)); }\n");
    here.write("p/submissions/accepted/solution.py", "def twice(n): return 2 * n\n");
    here.write("p/generators/gavel.yaml", "generators: [{program: generators/seed.py}]\n");
    here.write("p/generators/seed.py", "import sys\nprint(sys.argv[1])\n");
  }

  // A checker whose build script counts its runs in the file "builds", and then runs these commands.
  Graded grade_with_checker_build(const std::string& commands) {
    here.use_own_cache();
    write_sum_problem(here, "sum", 1);
    here.write("builds", "");
    here.write("sum/generators/gavel.yaml", "checker: {program: checker, convention: kattis}\n");
    here.write("sum/checker/build", "#!/bin/sh\nlog=" + (here / "builds").string() +
                                        "\nprintf x >> \"$log\"\nbuilds=$(cat \"$log\")\n" + commands + "\n");
    here.write("sum/checker/run", "#!/bin/sh\nexit 42\n");
    for (const char* name : {"class/a.py", "class/b.py", "class/c.py"}) here.write(name, kSumInPython);
    return grade(here, {"sum", "class", "--jobs", "1", "--no-sandbox", "--rejudge"});
  }

  static std::string verdicts_of(const Graded& graded) {
    Words verdicts;
    for (const GradedSubmission& one : graded.submissions) verdicts.push_back(one.verdict);
    return join(verdicts, " ");
  }

  Playground here;
};

TEST_F(OneEngine, PartOfATestsPointsIsWrongInEveryCommand) {
  write_polygon("", "<test points='10'/><test points='25'/>");
  const std::string part = earning(5);
  EXPECT_EQ(grade(here, {"p", part})[part].verdict, "WA");
  EXPECT_EQ(verdict_on("9", part), "WA");
  EXPECT_EQ(verdict_on("9", part, {"--per-test-score"}), "WA");
  EXPECT_EQ(verdict_on("9", earning(25)), "AC");
  EXPECT_EQ(verdict_on("1", earning(10)), "AC");  // the problem's own first test, which is worth only that
  EXPECT_EQ(here.gavel({"check", "p", here.write("in", "9\n"), here.write("out", "9 5\n")}).code, 1);
  EXPECT_EQ(here.gavel({"stress", "p", earning(25), "--count", "2"}).code, 0);
  EXPECT_EQ(here.gavel({"stress", "p", part, "--count", "2", "--shrink-seconds", "0", "--out", "found"}).code, 1);
  EXPECT_EQ(verdicts_of(grade(here, {"found", part, earning(25)})), "WA AC");
}

TEST_F(OneEngine, TheScaleOutlastsTestsThatAreMissingOrHaveNoPoints) {
  write_polygon("", "<test points='10'/><test points='25'/>");
  fs::remove(here / "p/tests/1.a");
  fs::remove(here / "p/tests/2.a");
  EXPECT_EQ(here.gavel({"check", "p", "p/tests/2", here.write("out", "2 5\n")}).code, 1);
  EXPECT_EQ(here.gavel({"check", "p", "p/tests/1", here.write("out", "1 10\n")}).code, 0);
  write_polygon("treat-points-from-checker-as-percent='true'", "<test/><test/>");
  EXPECT_EQ(verdicts_of(grade(here, {"p", earning(40), earning(100)})), "WA AC");
  fs::remove(here / "p/problem.xml");
  here.write("p/generators/gavel.yaml", "checker: {program: check.py, convention: testlib, full_points: 100}\n");
  EXPECT_EQ(verdict_on("9", earning(40)) + verdict_on("9", earning(100)), "WAAC");
}

TEST_F(OneEngine, AKattisScoreIsNotHeldToAnotherTestsRules) {
  here.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n");
  here.write("p/data/secret/g/test_group.yaml", "max_score: 100\nscore_aggregation: pass-fail\n");
  here.write("p/data/secret/g/1.in", "1\n");
  here.write("p/data/secret/g/1.ans", "1\n");
  here.write("p/output_validator/v.py",
             "import sys\nif input() == '9': open(sys.argv[3] + 'score.txt', 'w').write('5')\nexit(42)\n");
  EXPECT_EQ(verdict_on("9", here.write("echo.py", "print(input())\n")), "AC");
}

TEST_F(OneEngine, TheReferenceGetsTheDriver) {
  write_function_task();
  EXPECT_EQ(here.gavel({"solve", "p"}, "21\n").out, "42\n");
  EXPECT_EQ(here.gavel({"check", "p", here.write("in", "21\n"), here.write("out", "42\n")}).code, 0);
  ASSERT_EQ(here.gavel({"gen", "p", "--seed", "4", "--out", "set"}).code, 0);
  EXPECT_EQ(here.read("set/seed4-seed.ans"), "8\n");
  const std::string right = here.write("right.c", "int twice(int n) { return n + n; }\n");
  EXPECT_EQ(here.gavel({"stress", "p", right, "--count", "3"}).code, 0);
  EXPECT_EQ(grade(here, {"set", right})[right].verdict, "AC");

  const std::string wrong = here.write("wrong.c", "int twice(int n) { return n + 1; }\n");
  const std::string whole = here.write(
      "whole.c", "#include <stdio.h>\nint main(void) { int n; if (scanf(\"%d\", &n)) printf(\"%d\\n\", 2 * n); }\n");
  for (const std::string& reference : {right, whole, here.write("brute.py", "print(2 * int(input()))\n")}) {
    const Finished found = here.gavel({"stress", "p", wrong, "--reference", reference, "--shrink-seconds", "0"});
    EXPECT_THAT(found.out, HasSubstr(R"(expected "4", got "3")")) << found;
  }
}

TEST_F(OneEngine, AReferenceWhoseThreadDiesGivesNoAnswer) {
  write_sum_problem(here, "p", 1);
  here.write("p/generators/gavel.yaml", "reference: {program: deep.py}\n");
  here.write("p/deep.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()\n");
  const Finished solved = here.gavel({"solve", "p"}, "1 2\n");
  EXPECT_EQ(solved.code, 3);
  EXPECT_THAT(solved.err, HasSubstr("ZeroDivisionError"));
}

TEST_F(OneEngine, OnlyADriversCodeOrThePackagesWordAllowsProcesses) {
  write_function_task();
  const std::string forks =
      here.write("solution.py", "import os\ndef twice(n):\n if os.fork() == 0: os._exit(0)\n return 2 * n\n");
  here.write("p/include/python3/more.py", "# no subprocess here\nfork = 'fork()'\n");
  EXPECT_EQ(grade(here, {"p", forks})[forks].verdict, "RTE");
  here.write("p/generators/gavel.yaml", "drivers: {start_processes: true}\n");
  EXPECT_EQ(grade(here, {"p", forks})[forks].verdict, "AC");
  here.write("p/include/python3/more.py", "import subprocess\n");
  here.write("p/generators/gavel.yaml", "drivers: {start_processes: false}\n");
  EXPECT_EQ(grade(here, {"p", forks})[forks].verdict, "RTE");
  fs::remove(here / "p/generators/gavel.yaml");
  const Graded guessed = grade(here, {"p", forks});
  EXPECT_EQ(guessed[forks].verdict, "AC");
  EXPECT_THAT(guessed.err, HasSubstr("more.py: uses subprocess"));
}

TEST_F(OneEngine, OnlyABuildFailureThatIsSureToRepeatIsRemembered) {
  const std::string hits_a_limit = "yes | head -c 9000000";
  EXPECT_EQ(verdicts_of(grade_with_checker_build("[ $builds != x ] || { " + hits_a_limit + "; }")), "AC AC AC");
  EXPECT_EQ(here.read("builds"), "xx");
  EXPECT_EQ(verdicts_of(grade_with_checker_build("case $builds in x | xx) kill -9 $$ ;; esac")), "JE AC AC");
  EXPECT_EQ(verdicts_of(grade_with_checker_build(hits_a_limit)), "JE JE JE");
  EXPECT_EQ(here.read("builds"), "xxx");
  EXPECT_EQ(verdicts_of(grade_with_checker_build("exit 1")), "JE JE JE");
  EXPECT_EQ(here.read("builds"), "x");
}

TEST_F(OneEngine, ACheckerThatIsKilledRunsAgainInAnEmptyFolder) {
  write_sum_problem(here, "sum", 1);
  const std::string mark = here / "killed";
  here.write("v.sh", "#!/bin/sh\necho \"run $(ls " + mark +
                         " 2>/dev/null | wc -l)\" >> \"$3/judgemessage.txt\"\n[ -e " + mark + " ] || { touch " + mark +
                         "; kill -9 $$; }\nexit 43\n");
  const Graded graded = grade(here, {"sum", here.write("a.py", kSumInPython), "--checker", "v.sh", "--no-sandbox"});
  EXPECT_EQ(graded["a.py"].verdict, "WA") << graded;
  fs::remove(mark);
  EXPECT_EQ(here.gavel({"check", "sum", "sum/1.in", "sum/1.ans", "--checker", "v.sh", "--checker-convention", "kattis",
                        "--no-sandbox"})
                .out,
            "WA: run 1\n");
}

TEST_F(OneEngine, TheReportShowsTheSourceThatWasGraded) {
  write_sum_problem(here, "sum", 1);
  here.write("a.c", "#include <unistd.h>\n" + replace_all(kSumInC, "printf(", "usleep(500000); printf("));
  Running grading = here.start({"grade", "sum", "a.c", "--html", "r.html", "--rejudge", "--require-ac"});
  ASSERT_NE(here.await_submission(), 0);
  here.write("a.c", "edited_later");
  EXPECT_EQ(grading.wait().code, 0);
  EXPECT_THAT(here.read("r.html"), ::testing::AllOf(HasSubstr("usleep"), Not(HasSubstr("edited_later"))));
}

TEST_F(OneEngine, ABuildForEvidenceThatFailsLeavesTheVerdict) {
  here.use_own_cache();
  write_sum_problem(here, "sum", 1);
  here.write("extra.h", "");
  here.write("a.c", "#include \"" + (here / "extra.h").string() + "\"\n" + replace_all(kSumInC, "a + b", "a - b"));
  EXPECT_EQ(grade(here, {"sum", "a.c", "--no-sandbox"})["a.c"].verdict, "WA");
  here.write("extra.h", "#error broken\n");
  ASSERT_GT(fs::remove_all(here / "cache/gavel/builds"), 0);
  for (int again = 0; again < 2; ++again) {
    EXPECT_EQ(grade(here, {"sum", "a.c", "--no-sandbox", "--html", "r.html"})["a.c"].verdict, "WA");
  }
}

TEST_F(OneEngine, AnObjectiveOfMinReachesTheStandings) {
  here.write("p/problem.yaml", "type: scoring\nvalidation: custom score\ngrading: {objective: min}\n");
  here.write("p/output_validators/v.py", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)\n");
  here.write("p/data/secret/1.in", "1\n");
  here.write("p/data/secret/1.ans", "1\n");
  here.write("class/bad.py", "print(90)\n");
  here.write("class/crash.py", "exit(1)\n");
  here.write("class/good.py", "print(10)\n");
  const Finished graded = here.gavel({"grade", "p", "class", "--time-limit", "2", "--json", "r.json"});
  EXPECT_THAT(graded.out, ::testing::ContainsRegex("1  good [^\n]*\n +2  bad [^\n]*\n +3  crash ")) << graded;
  EXPECT_THAT(here.read("r.json"), HasSubstr(R"("lower_is_better":true)"));
}

TEST_F(OneEngine, AnExportedPackageWithGenArgsStillOpens) {
  write_sum_problem(here, "sum", 1);
  here.write("sum/generators/sum.py", kSumInPython);
  here.write("sum/generators/gavel.yaml", "reference: {program: generators/sum.py, gen_args: [--no-retracing]}\n");
  const Finished made = here.gavel({"gen", "sum", "--spec", "a, b: 4..4", "--seed", "1", "--out", "set"});
  EXPECT_EQ(made.code, 0) << made;
  EXPECT_THAT(made.err, HasSubstr("gavel.yaml:1: gen_args has no effect"));
  EXPECT_EQ(grade(here, {"set", "sum/generators/sum.py"})["sum.py"].verdict, "AC");
}

}  // namespace
}  // namespace gavel::testing
