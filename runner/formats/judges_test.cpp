// Problems in the formats of Hydro, Luogu, DMOJ, CMS and LemonLime, scored by each judge's own rules.

#include "runner/testing/packages_fixture.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kIndents = "print(' ' + input())\n";

TEST_F(Packages, HydroSharesOutWholePointsAndComparesLines) {
  write_tests("p", {"1", "2", "3", "down/4"});
  play.write("p/config.yml", "time: 2s\n");
  const Graded graded =
      expect({"p"}, {{kEcho, "AC 100"}, {fails_on(1), "WA 67"}, {fails_on(3), "WA 66"}, {kIndents, "WA 0"}});
  EXPECT_THAT(graded.err, HasSubstr("p: hydro format; comparison: hydro_default; 2 s and 256 MiB; 100 points"));
  expect({"p", "--format", "plain"}, {{fails_on(3), "WA 0"}, {kIndents, "AC 100"}});
}

TEST_F(Packages, HydroGivesCasesWithoutAScoreWhatTheOthersLeave) {
  write_tests("p", {"a/1", "a/2", "b/3"});
  play.write("p/config.yaml", R"(subtasks:
  - score: 60
    type: sum
    cases: [{input: a/1.in, output: a/1.ans, score: 45}, {input: a/2.in, output: a/2.ans}]
  - if: [1]
    cases: [{input: b/3.in, output: b/3.ans}]
)");
  expect({"p"}, {{kEcho, "AC 100"}, {fails_on(2), "WA 45"}, {fails_on(3), "WA 60"}});
}

TEST_F(Packages, HydroCancelsCasesOnceTheirSubtasksScoreIsSettled) {
  write_tests("p", {"1", "2", "3", "4"});
  play.write("p/config.yaml", R"(subtasks:
  - {id: 1, score: 0, cases: [{input: 1.in, output: 1.ans}]}
  - {id: 2, score: 40, type: max, cases: [{input: 2.in, output: 2.ans}, {input: 3.in, output: 3.ans}]}
  - {id: 3, score: 60, if: [1, 2], cases: [{input: 4.in, output: 4.ans}]}
)");
  const Graded graded = expect({"p"}, {{fails_on(1), "AC 100"}, {fails_on(2), "WA 40"}, {fails_on(3), "AC 100"}});
  EXPECT_THAT(graded.err, HasSubstr("subtask 1 is not run"));
}

TEST_F(Packages, EachJudgeHasItsOwnRuleForTheEndsOfAnOutput) {
  const std::string lemon = R"({"tasks": [{"sourceFileName": "a", "comparisonMode": 0, "standardInputCheck": true,
    "standardOutputCheck": true, "testCases": [{"fullScore": 100, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}]}]})";
  const std::string dmoj = "checker: rstripped\ntest_cases: [{in: data/1.in, out: data/1.ans, points: 100}]";
  const std::string hydro = "checker_type: strict\ncases: [{input: data/1.in, output: data/1.ans}]";
  for (const auto& [file, text, unended, overlong] :
       std::vector<std::array<std::string, 4>>{{"c.cdf", lemon, "WA 0", "AC 100"},
                                               {"init.yml", dmoj, "WA 0", "WA 0"},
                                               {"config.yaml", hydro, "AC 100", "WA 0"}}) {
    const std::string folder = fs::path(file).stem();
    write_tests(folder + "/data", {"1"});
    write(folder, {{file, text}});
    expect({folder}, {{"print(1, end='')", unended},
                      {"print('1\\n')", overlong},
                      {"import os\nos.write(1, b'\\xef\\xbb\\xbf1\\n')", "WA 0"}});
  }
}

TEST_F(Packages, LuoguGivesEachTestItsPointsAndLimits) {
  write_tests("p", {"1", "2"});
  play.write("p/config.yml", "1.in: {score: 30, memoryLimit: 262144}\n2.in: {score: 70, memoryLimit: 65536}\n");
  expect({"p"}, {{kEcho, "AC 100"}, {std::string("held = b'x' * (90 << 20)\n") + kEcho, "MLE 30"}});
  write_tests("p", {"1", "2", "3"});
  play.write("p/config.yml", "1.in: {score: 5}\n2.in: {score: 5}\n3.in: {score: 9, subtaskId: 1}\n");
  expect_refusal("p", "these scores add up to 19");
}

TEST_F(Packages, DmojBatchesDependAndMayLeaveTheirPointsToTheirCases) {
  write_tests("p", {"1", "2", "3", "4"});
  play.write("p/init.yml", R"(test_cases:
- {points: 10, in: 1.in, out: 1.ans}
- {batched: [{in: 2.in, out: 2.ans, points: 20}, {in: 3.in, out: 3.ans, points: 20}]}
- {points: 70, dependencies: [1], batched: [{in: 4.in, out: 4.ans}]}
)");
  expect({"p"}, {{kEcho, "AC 100"}, {fails_on(3), "WA 10"}, {fails_on(4), "WA 30"}});
}

TEST_F(Packages, DmojsPythonCheckerGivesPoints) {
  play.write("p/data.zip", pack({{"1.in", "1\n"}, {"2.in", "2\n"}, {"3.in", "3\n"}}));
  write("p", {{"init.yml", R"(archive: data.zip
checker: {name: close.py, args: {share: 0.5}}
test_cases:
- {points: 10, in: 1.in, out: 1.in}
- {points: 20, batched: [{in: 2.in, out: 2.in}]}
- {points: 70, batched: [{in: 3.in, out: 3.in}]}
)"},
              {"close.py", R"(from dmoj.result import CheckerResult
def check(output, answer, point_value, share, **rest):
    return CheckerResult(True, point_value * share) if output.strip() == b"9" else output == answer
)"}});
  expect({"p"}, {{kEcho, "AC 100"}, {fails_on(2), "WA 80"}, {"n = input()\nprint(9 if n == '1' else n)", "WA 95"}});

  play.write("p/close.py", R"(def check(output, answer, **rest):
    try:
        return rest.get("case_position") == 0 or output == answer
    except BaseException:
        return False
)");
  EXPECT_THAT(expect({"p"}, {{kEcho, "JE"}})["s0.py"].message, HasSubstr("argument case_position is not supported"));
}

TEST_F(Packages, PointsForAFailedDmojCaseAreLostIfItsBatchGoesOn) {
  write_tests("p", {"1", "2", "3"});
  write("p", {{"init.yml", R"(checker: half.py
test_cases:
- {points: 10, in: 1.in, out: 1.ans}
- {points: 90, batched: [{in: 2.in, out: 2.ans}, {in: 3.in, out: 3.ans}]}
)"},
              {"half.py", R"(from dmoj.result import CheckerResult
def check(output, answer, point_value, **rest):
    return output == answer or CheckerResult(output == b"9\n", point_value / 2)
)"}});
  expect({"p"}, {{fails_on(1), "WA 95"},
                 {fails_on(2), "WA 10"},
                 {fails_on(3), "WA 55"},
                 {"print(input().replace('2', '9'))", "WA 55"}});
}

TEST_F(Packages, ADmojCaseMayLackItsInputOrItsAnswer) {
  write("p", {{"1.in", "1\n"},
              {"0.out", "0\n"},
              {"init.yml", "test_cases: [{out: 0.out, points: 1}, {in: 1.in, points: 2}, {points: 4}]\n"}});
  const Graded graded = expect({"p"}, {{"print(len(open(0).read()))", "WA 1"}, {"pass", "WA 6"}});
  EXPECT_THAT(graded["s1.py"].message, HasSubstr("case 1: "));
}

TEST_F(Packages, ADmojCheckersPointsMayBeAPercentage) {
  write_tests("p", {"1"});
  play.write("p/check.py", "import sys\nprint('points 5', file=sys.stderr)\nsys.exit(7)\n");
  for (const auto& [flag, score] : Files{{"false", "WA 5"}, {"true", "WA 1"}}) {
    play.write("p/init.yml",
               "test_cases: [{in: 1.in, out: 1.ans, points: 20}]\nchecker: {name: bridged, args: "
               "{files: check.py, type: testlib, treat_checker_points_as_percentage: " +
                   flag + "}}\n");
    expect({"p"}, {{kEcho, score}});
  }
}

TEST_F(Packages, DmojStopsAtAFailedCaseOfNoPoints) {
  write("p", {{"1.in", "1"}, {"2.in", "2"}, {"init.yml", R"(checker: identical
test_cases: [{points: 0, in: 1.in, out: 1.in}, {points: 2.5, in: 2.in, out: 2.in}]
)"}});
  expect({"p"}, {{kEcho, "AC 2.5"}, {fails_on(1), "WA 0"}});
}

TEST_F(Packages, ADmojBatchOfNoPointsStopsNothingIfItIsSkipped) {
  write_tests("p", {"1", "2", "3"});
  play.write("p/init.yml", R"(test_cases:
- {points: 30, batched: [{in: 1.in, out: 1.ans}]}
- {points: 0, dependencies: [1], batched: [{in: 2.in, out: 2.ans}]}
- {points: 70, batched: [{in: 3.in, out: 3.ans}]}
)");
  expect({"p"}, {{fails_on(1), "WA 70"}, {fails_on(2), "WA 30"}});
}

TEST_F(Packages, DmojsCheckerGetsTypedArgumentsAndItsModules) {
  write_tests("p", {"1"});
  write("p", {{"init.yml", R"(test_cases: [{in: 1.in, out: 1.ans}]
checker: {name: c.py, args: {given: ["3", 3, 1e-6, 1.0e-6, 010, no, "no", ~, "a'\n", {1: [x]}]}}
)"},
              {"c.py", R"(import dmoj.checkers.floats
from dmoj.checkers import (standard as plain,
                           rstripped)
def check(output, answer, given, **rest):
    assert given == ["3", 3, "1e-6", 1e-6, 8, False, "no", None, "a'\n", {1: ["x"]}]
    return plain.check(output, answer) or dmoj.checkers.floats.check(output, answer, precision=1)
)"}});
  expect({"p"}, {{kIndents, "AC 1"}, {"print(1.05)", "AC 1"}, {"print(1.2)", "WA 0"}});
  play.write("p/c.py", "from dmoj.checkers import standard, bridged\n");
  expect_refusal("p", "c.py: imports DMOJ's dmoj.checkers.bridged");
}

TEST_F(Packages, ALemonLimeCheckerMayGiveMoreThanTheFullScore) {
  write_tests("p/data", {"1"});
  for (const auto& [mode, checker] :
       Files{{"4", "open(sys.argv[5], 'w').write('9')"}, {"5", "print('points 2', file=sys.stderr)\nsys.exit(7)"}}) {
    play.write("p/data/spj.py", "import sys\n" + checker);
    play.write("p/c.cdf", R"({"tasks": [{"sourceFileName": "a", "specialJudge": "spj.py", "comparisonMode": )" + mode +
                              R"(, "standardInputCheck": true, "standardOutputCheck": true,
      "testCases": [{"fullScore": 5, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}]}]})");
    expect({"p"}, {{kEcho, "AC 5"}});
  }
}

TEST_F(Packages, AScoreForARejectedOutputIsAFaultExceptInTheLegacyFormat) {
  write_tests("p/data/secret", {"1"});
  play.write("p/output_validators/v.py", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('5')\nsys.exit(43)");
  play.write("p/problem.yaml", kNew + "type: scoring\n");
  EXPECT_THAT(expect({"p"}, {{kEcho, "JE"}})["s0.py"].message, HasSubstr("rejected the output, but wrote a score"));
  play.write("p/problem.yaml", "type: scoring\nvalidation: custom score\n");
  expect({"p", "--time-limit", "1"}, {{kEcho, "WA 0"}});
}

TEST_F(Packages, AGeneratorStartsInAFolderNamedAsBapctoolsNamesIt) {
  write("p", {{"problem.yaml", kNew},
              {"submissions/accepted/a.py", kEcho},
              {"generators/generators.yaml",
               "solution: /submissions/accepted/a.py\ndata: {secret: {data: {one: g.c, two: g.py}}}\n"},
              {"generators/g.py", "import sys\nprint(int('generators' in sys.argv[0].split('/')))\n"},
              {"generators/g.c", R"(#include <stdio.h>
#include <string.h>
int main(int count, char** words) { puts(strstr(words[0], "/generators/") ? "1" : "0"); })"}});
  expect({"p"}, {{"print(1)", "AC 100"}});
}

TEST_F(Packages, AnExampleIsHeldToDomjudgesTag) {
  write_tests("p/data/secret", {"1"});
  write("p", {{"problem.yaml", kNew}, {"submissions/accepted/a.py", kEcho}});
  const auto verified = [&](const std::string& verdicts, const std::string& program) {
    play.write("p/submissions/mixed/m.py", "# @EXPECTED_RESULTS@: " + verdicts + "\n" + program);
    const Finished finished = play.gavel({"verify", "p"});
    return finished.out + finished.err;
  };
  EXPECT_THAT(verified("WRONG-ANSWER, TIMELIMIT", kEcho), HasSubstr("promises WA or TLE, but it passes every test"));
  EXPECT_THAT(verified("correct, wrong_answer", fails_on(1)), HasSubstr("2 of 2 example"));
  EXPECT_THAT(verified("SLOW", kEcho), HasSubstr("m.py:1: @EXPECTED_RESULTS@ names 'slow'"));
}

TEST_F(Packages, DmojEndsTheLastLineOfAnInputUnlessItIsBinary) {
  write("p", {{"1.in", "a\r\nb"},
              {"1.out", "4"},
              {"2.in", "ab"},
              {"2.out", "2"},
              {"init.yml", "test_cases: [{in: 1.in, out: 1.out}, {in: 2.in, out: 2.out, binary_data: true}]\n"}});
  expect({"p"}, {{"print(len(open(0, 'rb').read()))", "AC 2"}});
  play.write("p/2.in", "a\r\n");
  expect_refusal("p", "init.yml:1: binary_data: DMOJ's binary data is not supported if");
}

TEST_F(Packages, CmsTakesSubtasksFromGenAndAddsItsGrader) {
  for (const std::string number : {"0", "1", "2"})
    write("p", {{"input/input" + number + ".txt", number}, {"output/output" + number + ".txt", number}});
  write("p", {{"task.yaml", "name: same\ntime_limit: 2\nmemory_limit: 128\ninfile: ''\noutfile: ''\n"},
              {"gen/GEN", "# a comment\r\n#ST: 40\r\n#COPY: first.txt\r\n\r\n# ST: 60\r\n5 # small\r\n9\r\n"},
              {"sol/grader.py", "import same\nprint(same.of(int(input())))\n"}});
  expect({"p"}, {{"def of(n): return n", "AC 100"}, {"def of(n): return n % 2", "WA 40"}});
}

TEST_F(Packages, CmsDataIsMadeByItsGeneratorAndSolution) {
  write("p", {{"task.yaml", "name: same\ninfile: ''\noutfile: ''\n"},
              {"gen/GEN", "#ST: 10\n#COPY: att/first.txt\n#ST: 30\n1 1\n#ST: 60\n2 1 # a comment\n"},
              {"att/first.txt", "1\n"},
              {"gen/limits.py", "def total(words): return sum(map(int, words))\n"},
              {"gen/generator.py", "import limits, sys\nprint(limits.total(sys.argv[1:]))\n"},
              {"sol/solution.py", kEcho}});
  expect({"p"}, {{kEcho, "AC 100"}, {fails_on(1), "WA 90"}, {fails_on(3), "WA 40"}});
  EXPECT_THAT(play.gavel({"verify", "p"}).out, HasSubstr("1 of 1 example submission"));
  play.write("p/gen/generator.py", "raise SystemExit(5)\n");
  expect_refusal("p", "cannot make the test 001: its generator exited with code 5");
}

TEST_F(Packages, FilesThatAToolDoesNotUseCannotBreakIt) {
  const std::string old = "#!/usr/bin/env python2\nprint 'old'\n";
  write("p", {{"task.yaml", "infile: ''\noutfile: ''\n"},
              {"gen/GEN", "1\n"},
              {"gen/generator.py", "print(7)\n"},
              {"gen/valida.py", old},
              {"sol/solution.py", kEcho}});
  expect({"p"}, {{"print(7)", "AC 100"}});
  write("p", {{"gen/view.py", old}, {"gen/draw.py", old}, {"gen/unmarked.py", "print 'old'\n"}});
  expect({"p"}, {{"print(7)", "AC 100"}});
  write("check", {{"main.py", "raise SystemExit(42 if input() == '8' else 43)\n"}, {"old.py", old}});
  expect({"p", "--checker", "check"}, {{"print(8)", "AC 100"}});
}

TEST_F(Packages, AScriptThatCannotStartIsNamedWithTheCause) {
  write("p", {{"task.yaml", "name: x\n"}, {"gen/GEN", "1\n"}, {"sol/solution.py", kEcho}});
  for (const auto& [script, cause] :
       Files{{"#!/no/such -e\n", "p/gen/generator.sh cannot be built: .*'/no/such', which does not exist"},
             {"#!/bin/sh\r\n", "p/gen/generator.sh cannot be built: .*carriage return"},
             {"\177ELF of no machine", "cannot run the generator p/gen/generator.sh: "}}) {
    play.write("p/gen/generator.sh", script);
    EXPECT_THAT(play.gavel({"grade", "p", "p/sol/solution.py"}).err, ::testing::ContainsRegex(cause));
  }
}

TEST_F(Packages, ACmsContestHasTheTasksThatItListsInTheirOrder) {
  for (const std::string task : {"a", "b", "c"})
    write("day/" + task, {{"task.yaml", "name: x\n"}, {"input/input0.txt", ""}, {"output/output0.txt", ""}});
  for (const std::string key : {"tasks", "problemi"}) {
    play.write("day/contest.yaml", key + ": [c, a]\nscore_precision: 2\n");
    const Finished finished = play.gavel({"list", "day"});
    EXPECT_THAT(finished.out, ::testing::MatchesRegex("c  c: [^\n]*\n\na  a: [^\n]*\n"));
    EXPECT_THAT(finished.err, HasSubstr("day/b: skipped, as contest.yaml does not list it"));
    EXPECT_THAT(finished.err, HasSubstr("contest.yaml:2: score_precision is not applied"));
  }
  for (const auto& [list, message] : Files{{"[a, d]", "task 'd' has no folder"},
                                           {"['']", "task '' has no folder"},
                                           {"[../day/a]", "is not a file's name"},
                                           {"[]", "lists no tasks"}}) {
    play.write("day/contest.yaml", "tasks: " + list + "\n");
    expect_refusal("day", message);
  }
  write_tests("other/a", {"1"});
  play.write("other/contest.yaml", "tasks: {% of another tool %}\n");
  expect({"other"}, {{kEcho, "AC 100"}});
}

TEST_F(Packages, ThePlainFormatIsAdvisedOnlyWhereItWorks) {
  const auto advises = [&](const char* folder) { return contains(play.gavel({"list", folder}).err, "--format plain"); };
  write("tps", {{"problem.json", "{}"}, {"subtasks.json", "{}"}});
  write_tests("tps/public/examples", {"1"});
  EXPECT_FALSE(advises("tps"));
  write("uoj", {{"problem.conf", "n_tests 1\n"}, {"1.in", "1\n"}});
  EXPECT_FALSE(advises("uoj"));
  play.write("uoj/1.out", "1\n");
  EXPECT_TRUE(advises("uoj"));
}

TEST_F(Packages, ALemonLimeContestWithoutItsDataSaysSo) {
  play.write("p/c.cdf", "{}");
  expect_refusal("p/c.cdf", "c.cdf: a LemonLime contest needs the folder data/");
  EXPECT_THAT(play.gavel({"list", "p"}).err, ::testing::AllOf(HasSubstr("c.cdf: not read"), HasSubstr("no tests")));
}

TEST_F(Packages, DmojsLimitsAreCalledAGuessUntilOneIsGiven) {
  write("p", {{"1.in", "1"}, {"init.yml", "test_cases: [{in: 1.in, out: 1.in}]\n"}});
  Words command{"grade", "p", play.write("a.py", kEcho), "--dry-run"};
  EXPECT_THAT(play.gavel(command).err, ::testing::AllOf(HasSubstr("p: dmoj format"), HasSubstr("are a guess")));
  command.insert(command.end(), {"--time-limit", "3"});
  EXPECT_THAT(play.gavel(command).err, ::testing::AllOf(HasSubstr("3 s and"), ::testing::Not(HasSubstr("a guess"))));
}

TEST_F(Packages, AnEmptyConfigIsWarnedOf) {
  write_tests("p", {"1"});
  play.write("p/config.yml", "");
  EXPECT_THAT(expect({"p"}, {{kEcho, "AC 100"}}).err, HasSubstr("config.yml: empty"));
}

TEST_F(Packages, OnlyFormatsThatCanBeReadAreOffered) {
  write_tests("p", {"1"});
  const Finished finished = play.gavel({"verify", "p", "--format", "none"});
  EXPECT_THAT(finished.err, ::testing::AllOf(HasSubstr("library-checker"), ::testing::Not(HasSubstr("tps"))));
}

TEST_F(Packages, LemonLimeTasksUseFilesAndCasesOfSeveralTests) {
  write_tests("p/data/same", {"1", "2", "3"});
  play.write("p/p.cdf", R"({"tasks": [{"problemTitle": "Same", "sourceFileName": "same", "comparisonMode": 1,
    "inputFileName": "same.in", "outputFileName": "same.out", "standardInputCheck": true, "testCases": [
    {"fullScore": 25, "inputFiles": ["same\\1.in"], "outputFiles": ["same\\1.ans"]},
    {"fullScore": 75, "inputFiles": ["same/2.in", "same/3.in"], "outputFiles": ["same/2.ans", "same/3.ans"]}]}]})");
  const std::string to_file = "import sys\nsys.stdout = open('same.out', 'w')\n";
  expect({"p"}, {{to_file + kEcho, "AC 100"}, {to_file + fails_on(3), "WA 25"}, {kEcho, "WA 0"}});
}

TEST_F(Packages, ALemonLimeContestMayHoldTheResultsOfManyContestants) {
  write_tests("p/data", {"1"});
  play.write("p/p.cdf", R"({"contestants": [)" + join(Words(200'000, "[0]"), ",") + R"(], "tasks": [{
    "problemTitle": "\ud83c\udf4b", "sourceFileName": "same", "standardInputCheck": true, "standardOutputCheck": true,
    "testCases": [{"fullScore": 25, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}]}]})");
  expect({"p"}, {{kEcho, "AC 25"}});
}

TEST_F(Packages, SettingsThatAreGuessedOrNotAppliedAreWarnedOf) {
  const std::vector<std::pair<Files, std::string>> cases{
      {{{"task.yaml", "timelimit: 2\n"}}, "task.yaml:1: unknown key 'timelimit'"},
      {{{"task.yaml", "score_precision: 2\n"}}, "task.yaml:1: score_precision is not applied"},
      {{{"task.yaml", "score_type: GroupMin\n"}, {"gen/GEN", "1\n"}}, "so gen/GEN decides the scores"},
      {{{"task.yaml", "n_input: 2\n"}, {"gen/GEN", "1\n"}}, "n_input is 2, but gen/GEN, which counts, lists 1 test"},
      {{{"config.yaml", "subtasks: [{scores: 5, cases: [{input: 1.in, output: 1.ans}]}]\n"}}, "unknown key 'scores'"},
      {{{"data/1", ""}, {"c.cdf", R"({"tasks": [{"sourceFileName": "a", "compilerConfiguration": {"g++": "disable"},
         "testCases": [{"inputFiles": ["1"], "outputFiles": ["1"]}]}]})"}},
       "a sets g++ to 'disable', which is not"}};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string folder = "p" + std::to_string(index);
    write_tests(folder, {"1", "2", "3"});
    write(folder, {{"input/input0.txt", ""}, {"output/output0.txt", ""}});
    write(folder, cases[index].first);
    const Finished finished = play.gavel({"grade", folder, play.write("echo.py", kEcho), "--dry-run"});
    EXPECT_EQ(finished.code, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr(cases[index].second));
  }
}

TEST_F(Packages, ProgramsAreBuiltWithTheirJudgesOwnMacro) {
  play.use_own_cache();
  play.write("macros.c", R"(#include <stdio.h>
int main() {
  int sum = 0;
#ifdef ONLINE_JUDGE
  sum += 1;
#endif
#ifdef EVAL
  sum += 2;
#endif
  printf("%d\n", sum);
})");
  write("plain", {{"1.in", ""}, {"1.ans", "1"}});
  write("cms", {{"task.yaml", "infile: ''\noutfile: ''\n"}, {"input/input0.txt", ""}, {"output/output0.txt", "2"}});
  write("lemon", {{"data/1.in", ""}, {"data/1.ans", "0"}, {"c.cdf", R"({"tasks": [{"sourceFileName": "macros",
    "standardInputCheck": true, "standardOutputCheck": true,
    "testCases": [{"fullScore": 100, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}]}]})"}});
  for (const char* problem : {"plain", "cms", "lemon"})
    EXPECT_EQ(grade(play, {problem, "macros.c"})["macros.c"].verdict, "AC") << problem;
}

TEST_F(Packages, OtherJudgesRulesThatAreNotFollowedAreRefusedByName) {
  const std::vector<std::pair<Files, std::string>> cases{
      {{{"config.yaml", "multi_pass: 2\n"}}, "config.yaml:1: multi_pass: Hydro's"},
      {{{"config.yaml", "checker_type: syzoj\n"}}, "checkers of the type 'syzoj'"},
      {{{"config.ini", "1\n1.in|1.ans|1|100|\n"}}, "config.ini: this older format of Hydro's"},
      {{{"config.yaml", "checker_type: kattis\nchecker: c.py\n"}, {"c.py", "'score.txt'"}}, "config.yaml:2: checker"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", ""}, {"check/controller.pas", ""}},
       "controller.pas: CMS's interactive"},
      {{{"init.yml", "test_cases: []\nsignature_grader: {entry: a.c}\n"}}, "init.yml:2: signature_grader"},
      {{{"task.yaml", "output_only_testcases: '1'\n"}, {"gen/GEN", ""}}, "task.yaml:1: output_only_testcases"},
      {{{"task.yaml", "user_io: pipes\n"}, {"gen/GEN", ""}, {"check/manager.py", ""}}, "task.yaml:1: user_io"},
      {{{"task.yaml.orig", ""}, {"gen/GEN", ""}}, "task.yaml.orig: gavel does not read"},
      {{{"task.yaml", "name: x\n"}, {"gen/cases.gen", ""}}, "cases.gen: gavel does not read"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", "#COPY: ../echo.py\n"}}, "GEN:1: ../echo.py is outside"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", "1\n"}, {"gen/generator.py", ""}}, "sol/solution.* is not there"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", "#ST: many\n"}}, "GEN:1: expected the subtask's points"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", "1\n"}}, "GEN:1: this test's input is not in input/"},
      {{{"task.yaml", ""}, {"gen/GEN", "1\n"}}, "task.yaml: this CMS task's settings are empty"},
      {{{"task.yaml", "name: x\n"}, {"gen/GEN", ""}}, "gen/GEN: lists no tests"},
      {{{"task.yaml", "score_type: GroupMin\nscore_type_parameters: [[100, 1]]\n"}, {"input/input0.txt", ""}},
       "task.yaml:2: score_type_parameters: CMS takes"},
      {{{"task.yaml", "name: x\n"}, {"sol/grader.hs", ""}}, "grader.hs: CMS's graders in this language"},
      {{{"init.yml", ""}}, "init.yml: missing or empty"},
      {{{"init.yml", "test_cases: [{in: 1.in, out: 1.ans, points+: 2 * 5}]\n"}}, "init.yml:1: points+: DMOJ's keys"},
      {{{"init.yml", "test_cases: [{in: 1.in, out: 1.ans, output_limit_length: 9}]\n"}}, "1: output_limit_length"},
      {{{"init.yml", "points: 5\ntest_cases: [batched: [{in: 1.in, out: 1.ans}, {in: 1.in, out: 1.ans, points: 1}]]"}},
       "cases differ in points"},
      {{{"init.yml", "checker: c.py\ntest_cases: [{dependencies: [1], batched: []}]"}, {"c.py", "CheckerResult"}},
       "init.yml:2: dependencies: DMOJ's"},
      {{{"init.yml", "test_cases: []\nchecker: {name: floats, args: {error_mode: near}}"}}, "init.yml:2: error_mode"},
      {{{"init.yml", "test_cases: []\nchecker: {name: bridged, args: {flags: [-DCMS]}}"}}, "init.yml:2: flags"},
      {{{"init.yml", "test_cases: []\nchecker: {name: bridged, args: {scale: 5}}"}}, "init.yml:2: scale"},
      {{{"c.cdf", "{\n\"tasks\": ["}, {"data/x", ""}}, "c.cdf: bad JSON: parse error at line 2"},
      {{{"c.cdf", ""}, {"data/x", ""}}, "c.cdf: this LemonLime contest's file is empty"},
      {{{"c.cdf", "binary"}, {"data/x", ""}}, "Lemon's old binary format"},
      {{{"problem.json", "{}"}, {"subtasks.json", "{}"}}, "IOI TPS"},
      {{{"problem.conf", "n_tests 1\n"}}, "problem.conf: UOJ's"},
      {{{"data.yml", "subtasks: []\n"}}, "data.yml: SYZOJ's"},
      {{{"config.yml", "scores: {1: 100}\n"}, {"prog/abc.cpp", ""}}, "config.yml: SIO2's"},
      {{{"info.toml", ""}, {"gen/x", ""}}, "info.toml:1: timelimit: Library Checker needs"},
      {{{"info.toml", "timelimit = 1\n[[tests\n"}, {"gen/x", ""}}, "info.toml:2: "}};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string folder = "p" + std::to_string(index);
    write_tests(folder, {"1"});
    write(folder, cases[index].first);
    expect_refusal(folder, cases[index].second);
  }
}

}  // namespace
}  // namespace gavel::testing
