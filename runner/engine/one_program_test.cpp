#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class OneProgram : public ::testing::Test {
 protected:
  void SetUp() override { here_.write("a.py", kSumInPython); }

  void add_pair(const std::string& input, const std::string& answer) {
    here_.write(input, "1 2\n");
    here_.write(answer, "3\n");
  }

  std::string add_cph(const std::string& program, const std::string& more = "", char hash = '0') {
    return here_.write(
        ".cph/." + program + "_" + std::string(32, hash) + ".prob",
        R"({"name": "A. Sum", "timeLimit": 2500, "memoryLimit": 64, )" + more +
            R"("tests": [{"id": 1, "input": "1 2\r\n", "output": "3\r\n"}, {"input": "", "output": ""}]})");
  }

  Words tests_of(const std::string& program) {
    const Graded graded = grade(here_, {program, "--no-explain"});
    Words names;
    for (const GradedTest& test : graded[program].tests) names.push_back(test.name + " " + test.verdict);
    return names;
  }

  // The program is wrong for a = 7 alone.
  Finished save_failure() {
    here_.write("right.py", kSumInPython);
    here_.write("a.py", "a, b = map(int, input().split())\nprint(a + b if a != 7 else 0)\n");
    return here_.gavel({"stress", "a.py", "--reference", "right.py", "--spec", "a: 7..7, b: 1..1", "--save",
                        "--no-explain", "--count", "1", "--shrink-seconds", "0", "-j1"});
  }

  Playground here_;
};

TEST_F(OneProgram, ShowsEveryTestThenTheFailureThenTheVerdictThenTheCause) {
  here_.write("test/sample-1.in", "2 3\n");
  here_.write("test/sample-1.out", "5\n6\n");
  here_.write("test/sample-2.in", "2 0\n");
  here_.write("test/sample-2.out", "2\n2\n");
  here_.write("b.py",
              "import sys\na, b = map(int, input().split())\nprint('debug\\x1b[2J', a, file=sys.stderr)\n"
              "print(a + b)\nprint(a - b)\n");
  for (const char* state : {"new", "cached"}) {
    const Finished run = here_.gavel({"grade", "test", "b.py"});
    EXPECT_EQ(run.code, 0) << state;
    EXPECT_THAT(run.out, ContainsRegex("\n  WA   sample-1 [^\n]*\n  AC   sample-2 [^\n]*\n\nsample-1: line 2"));
    EXPECT_THAT(run.out, HasSubstr("  Input\n"
                                   "  1 | 2 3\n"
                                   "  Output              Answer\n"
                                   "  1 | 5               1 | 5\n"
                                   "  2 | -1           ≠  2 | 6\n"
                                   "      ^^                  ^\n"
                                   "  Stderr\n"
                                   "    debug\\x1B[2J 2\n"
                                   "\n"
                                   "WA  wrong answer on sample-1; passed 1 of 2 tests\n"));
  }
  here_.write("c.py", "print(1 // 0)\n");
  EXPECT_THAT(here_.gavel({"grade", "test", "c.py"}).out, ContainsRegex("\nRTE  [^\n]*\n  cause: c.py:1"));
}

TEST_F(OneProgram, PrintsTheVerdictBeforeItLooksForACause) {
  add_pair("test/1.in", "test/1.out");
  here_.write("b.c", "int main(void) { return *(volatile int*)0; }\n");
  here_.use_own_cache();
  here_.wrapper = {"sh", "-c", R"("$@" 2>&1)", "sh"};
  const std::string both = here_.gavel({"grade", "b.c", "-v"}).out;
  ASSERT_THAT(both, HasSubstr("-fsanitize="));
  EXPECT_LT(both.find("\nRTE  "), both.find("-fsanitize="));
}

TEST_F(OneProgram, CutsWideAndLongTextsAndKeepsTheDifferenceInView) {
  std::string wide;
  for (int word = 0; word < 200; ++word) wide += "汉字 ";
  std::string start;
  for (int line = 0; line < 500; ++line) start += wide + "\n";
  here_.write("test/1.in", start);
  here_.write("test/1.out", start + wide + "right " + wide + "\n" + start);
  here_.write("b.py",
              "import sys\ns = sys.stdin.read()\nw = s.split('\\n')[0]\nprint(s + w + 'wrong ' + w)\n"
              "print(s)\nprint(s, file=sys.stderr)\n");
  const std::string out = here_.gavel({"grade", "b.py", "--no-explain"}).out;
  EXPECT_THAT(out, ContainsRegex("501 \\| …[^\n]*wrong[^\n]*≠  501 \\| …[^\n]*right"));
  EXPECT_LT(split_lines(out).size(), 60);
  for (const std::string_view line : split_lines(out)) EXPECT_LE(display_width(line), 100) << line;
}

TEST_F(OneProgram, RunsAnInputWithoutAnAnswerButNeverCountsItAsPassed) {
  here_.write("test/mine.in", "20 22\n");
  for (const Words& words :
       {Words{"grade", "a.py"}, Words{"grade", "test", "a.py"}, Words{"grade", "a.py", "--test", "test/mine.in"}}) {
    EXPECT_THAT(here_.gavel(words).out, AllOf(HasSubstr("  ran  mine"), HasSubstr("  Output\n  1 | 42\n"),
                                              HasSubstr("No output was checked"), Not(HasSubstr("AC"))));
  }
  EXPECT_EQ(here_.gavel({"grade", "a.py", "--require-ac"}).code, 2);

  add_pair("test/sample-1.in", "test/sample-1.out");
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--require-ac"}).out, HasSubstr("passed 1 of 1 test\n"));
  EXPECT_THAT(tests_of("a.py"), ElementsAre("sample-1 AC"));
  EXPECT_EQ(here_.gavel({"grade", "test", "a.py", "--require-ac"}).code, 2);
  EXPECT_EQ(here_.gavel({"grade", "test", "a.py", "--csv", "-"}).code, 2);

  here_.write("test/sample-1.out", "4\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--no-explain"}).out, ContainsRegex("\nmine: .*\nsample-1: line 1"));
}

TEST_F(OneProgram, TakesTheTestsAndLimitsOfCph) {
  add_cph("a.py");
  for (const Words& words : {Words{"a.py"}, Words{".", "a.py"}}) {
    const Graded graded = grade(here_, words);
    EXPECT_EQ(graded["a.py"].verdict, "AC");
    EXPECT_EQ(graded["a.py"].tests.size(), 1);
    EXPECT_EQ(graded.json_at("/problems/0/time_limit_s"), "2.5");
  }
  add_cph("a.py", R"("srcPath": "a.py", "interactive": true, )", '1');
  add_cph("a.py", R"("srcPath": "elsewhere/a.py", )", '2');
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).err, HasSubstr("1111.prob: the problem is interactive"));
  here_.write(add_cph("a.py"), "{\n\"tests\": [}");
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).err, AllOf(HasSubstr("0000.prob: not a problem"), HasSubstr("line 2")));
}

TEST_F(OneProgram, TakesNoTestOfAnotherProgram) {
  for (const char* name : {"a1.py", "b.py", "c.py", "d.py"}) here_.write(name, kSumInPython);
  add_pair("a_input0.txt", "a_output0.txt");
  add_pair("a1_input0.txt", "a1_output0.txt");
  add_pair("a1.in", "a1.ans");
  add_pair("test/b_1.in", "test/b_1.out");
  add_pair("test/e_1.in", "test/e_1.out");
  add_cph("c.py");
  EXPECT_THAT(tests_of("a.py"), ElementsAre("a_input0 AC"));
  EXPECT_THAT(tests_of("b.py"), ElementsAre("b_1 AC"));
  EXPECT_THAT(here_.gavel({"grade", "d.py"}).err, HasSubstr("d.py: no tests lie beside it"));

  add_pair("in1.txt", "ans1.txt");
  EXPECT_THAT(tests_of("d.py"), ElementsAre("in1 AC"));
  EXPECT_THAT(tests_of("c.py"), ElementsAre("cph-1 AC"));
}

TEST_F(OneProgram, NamesATestThatItSkipsInDoubt) {
  here_.write("test/sample-1.in", "1 2\r\n");
  here_.write("test/sample-1.out", "3\r\n");
  here_.write("my.in", "20 22\n");
  const Finished sure = here_.gavel({"grade", "a.py"});
  EXPECT_THAT(sure.out, HasSubstr("  ran  my"));
  EXPECT_THAT(sure.err, Not(HasSubstr("warning")));

  add_pair("test/max.in", "test/max.out");
  here_.write("max.py", "print(1, 2)\n");
  add_pair("test/r_01.in", "test/r_01.out");
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).err,
              HasSubstr("test/max.in: skipped, as it may be another program's (2 tests in all)"));
  here_.write("my.py", "print(1, 2)\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).out, Not(HasSubstr("  ran  my")));
}

TEST_F(OneProgram, AsksAboutAnOutputBlockBesideIt) {
  here_.write("test/1.in", "1 2\n");
  here_.write("test/1.out", "4\n");
  for (const std::string file : {"input.spec", "test/input.spec", "generators/input.spec"}) {
    here_.write(file, "a, b: 1..9\noutput:\n  x: 1..99\n  require x > b\n");
    const Finished asked = here_.gavel({"grade", "a.py"});
    EXPECT_EQ(asked.code, 2);
    EXPECT_THAT(asked.err, HasSubstr("Give --spec " + file + " to judge by it"));
    EXPECT_THAT(here_.gavel({"grade", "a.py", "--spec", file}).out, HasSubstr("\nAC  "));
    EXPECT_THAT(here_.gavel({"grade", "a.py", "--checker", "none", "--no-explain"}).out, HasSubstr("\nWA  "));
    fs::remove(here_ / file);
  }
}

TEST_F(OneProgram, OnlyStressMentionsADescriptionOfTheInputBesideIt) {
  add_pair("test/1.in", "test/1.out");
  here_.write("input.spec", "a, b: 1..9\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).err, Not(HasSubstr("input.spec")));
  EXPECT_THAT(here_.gavel({"stress", "a.py", "--count", "1", "--no-explain"}).err, HasSubstr("give --spec input.spec"));
}

TEST_F(OneProgram, AsksAboutACheckerBesideIt) {
  here_.write("1.in", "1 2\n");
  here_.write("1.out", "4\n");
  here_.write("checker.py", "import sys\nsys.exit(open(sys.argv[2]).read() not in ('3\\n', '4\\n'))\n");
  const Finished asked = here_.gavel({"grade", "a.py"});
  EXPECT_EQ(asked.code, 2);
  EXPECT_THAT(asked.err, HasSubstr("Give --checker checker.py to use it"));
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--checker", "checker.py"}).out, HasSubstr("\nAC  "));
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--checker", "none", "--no-explain"}).out, HasSubstr("\nWA  "));

  // Tests that have a checker of their own leave no doubt.
  fs::create_directory(here_ / "test");
  for (const std::string name : {"1.in", "1.out"}) fs::rename(here_ / name, here_ / "test" / name);
  here_.write("test/checker.py", here_.read("checker.py"));
  EXPECT_THAT(here_.gavel({"grade", "a.py"}).out, HasSubstr("\nAC  "));
}

TEST_F(OneProgram, ChecksAChosenTestAgainstItsAnswer) {
  here_.write("in1.txt", "1 2\n");
  here_.write("ans1.txt", "4\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--test", "in1.txt", "--no-explain"}).out, HasSubstr("\nWA  "));
  for (const char* input : {"in2.txt", "else/same.in"}) here_.write(input, "2 2\n");
  here_.write("else/same.ans", "5\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--test", "else/same.in", "--no-explain"}).out, HasSubstr("\nWA  "));
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--test", "in2.txt"}).out, HasSubstr("No output was checked"));
  // The program may have written this one itself.
  here_.write("a.in", "5 5\n");
  here_.write("a.out", "10\n");
  EXPECT_THAT(here_.gavel({"grade", "a.py", "--test", "a.in"}).out, HasSubstr("No output was checked"));
}

TEST_F(OneProgram, StressSavesItsCaseInTheFormOfEachTool) {
  const auto expect_saved = [&](const std::string& file, const Words& tests) {
    for (int round = 0; round < 2; ++round) EXPECT_THAT(save_failure().out, HasSubstr("your tests, in " + file));
    EXPECT_EQ(tests_of("a.py"), tests);
  };
  expect_saved("test/a-stress-1.in", {"a-stress-1 WA"});
  fs::remove_all(here_ / "test");
  here_.write("test", "a compiled program");
  expect_saved("a-stress-1.in", {"a-stress-1 WA"});
  fs::remove(here_ / "a-stress-1.in");
  add_pair("in1.txt", "ans1.txt");
  expect_saved("in2.txt", {"in1 AC", "in2 WA"});
  add_pair("a_input0.txt", "a_output0.txt");
  expect_saved("a_input1.txt", {"a_input0 AC", "a_input1 WA"});
  for (const char* name : {"a_input0.txt", "a_input1.txt"}) fs::remove(here_ / name);

  using namespace std::string_literals;
  here_.write("a.testcases", "\x81\x00\x82\xa5input\xa4"s + "1 2\n\xa6output\xc4\x02" + "3\n");
  expect_saved("a.testcases", {"testcase-0 AC", "testcase-1 WA"});
  fs::remove(here_ / "a.testcases");
  const std::string file = add_cph("a.py", R"("url": "kept", )");
  expect_saved(file, {"cph-1 AC", "cph-3 WA"});
  EXPECT_THAT(here_.read(file), HasSubstr(R"("url":"kept")"));
}

TEST_F(OneProgram, HasPrecompiledHeadersFromTheThirdEdit) {
  here_.use_own_cache();
  here_.write(".config/gavel/languages.yaml", "c: {precompile: {header: assert.h, flags: [-x, c-header]}}\n");
  add_pair("test/1.in", "test/1.out");
  here_.write("debug.h", "");
  const auto edit = [&](const std::string& body) {
    here_.write("b.c", "#include <assert.h>\n#include \"debug.h\"\nint main(void) { " + body + " }\n");
    return here_.gavel({"grade", "b.c", "-v"});
  };
  EXPECT_THAT(edit("return 0;").err, Not(HasSubstr("precompiled.h")));
  EXPECT_THAT(edit("return *(volatile int*)0;").err, AllOf(HasSubstr("-x c-header"), Not(HasSubstr(" -include "))));
  const Finished third = edit("return *(volatile int*)4;");
  EXPECT_THAT(third.err, AllOf(ContainsRegex(" -include [^\n]*-fsanitize="), Not(HasSubstr("-x c-header"))));

  // The system's assert.h includes <features.h>.
  here_.write("features.h", "#ifndef LATE\n#error mine\n#endif\n");
  here_.write("debug.h", "#define LATE\n#include \"features.h\"\n");
  EXPECT_THAT(edit("return 0;").out, HasSubstr("#error mine"));
}

}  // namespace
}  // namespace gavel::testing
