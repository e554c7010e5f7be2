#include <gmock/gmock.h>

#include "runner/author/small/secret_tests.hpp"
#include "runner/testing/assignment_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// "Print the larger of two numbers."
class SmallInput : public AssignmentFixture {
 protected:
  SmallInput() {
    write({{"max/input.spec", "a, b: -99..99\n"},
           {"max/1.in", "70 70\n"},
           {"max/1.ans", "70\n"},
           {"max/2.in", "-31 -47\n"},
           {"max/2.ans", "-31\n"},
           {"model.c", printing("a > b ? a : b")}});
  }

  static std::string printing(const std::string& expression) {
    return "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", " + expression +
           "); }\n";
  }

  void grade_class(const std::string& verdicts, Words arguments = {}) {
    arguments.insert(arguments.begin(), {"./max", "class", "--solution", "model.c", "--no-explain"});
    expect(arguments, verdicts);
  }

  std::string shown(int submission, const std::string& field) const {
    return graded.json_at("/submissions/" + std::to_string(submission) + "/small_input/" + field);
  }

  const std::string wrong_on_ties = printing("a > b ? a : b > a ? b : -7");
  const std::string starts_at_zero = printing("a > b && a > 0 ? a : b > 0 ? b : 0");
};

TEST_F(SmallInput, ReachesEveryReportThatAStudentReads) {
  write({{"class/ann.c", wrong_on_ties}, {"class/bob.c", printing("a > b ? a : b")}});
  grade_class("ann:WA bob:AC", {"--feedback", "pages", "--gradescope", "gradescope"});
  const std::string sentence = "On `0 0` your program prints -7, and the answer is 0.";
  EXPECT_EQ(shown(0, "text"), '"' + sentence + '"');
  EXPECT_EQ(shown(1, "text"), "");
  EXPECT_THAT(text_in("gradescope"), HasSubstr(sentence));
  EXPECT_THAT(here.read("pages/ann.html"),
              HasSubstr("On <samp>0 0</samp> your program prints <samp>-7</samp>, and the answer is <samp>0</samp>."));
}

TEST_F(SmallInput, GroupsThoseWhoFailAlikeWhateverTheJobs) {
  write({{"class/ann.c", wrong_on_ties},
         {"class/bob.c", starts_at_zero},
         {"class/cy.c", printing("a < 0 && b < 0 ? 0 : a > b ? a : b")},
         {"class/dee.c", printing("a == b ? 1000 : a > b ? a : b")},
         {"class/eve.c", starts_at_zero}});
  const std::string verdicts = "ann:WA bob:WA cy:WA dee:WA eve:WA";
  grade_class(verdicts, {"--jobs", "1", "--rejudge", "--html", "report.html"});
  EXPECT_EQ(graded.json_at("/common_mistakes/0/people/2/contestant"), "\"eve\"");
  EXPECT_EQ(graded.json_at("/common_mistakes/1/people/1/contestant"), "\"dee\"");
  EXPECT_THAT(here.read("report.html"), HasSubstr("5 of 5 rejected programs have a small failing input"));
  const std::string mistakes = graded.json_at("/common_mistakes");
  grade_class(verdicts, {"--jobs", "3", "--rejudge"});
  EXPECT_EQ(graded.json_at("/common_mistakes"), mistakes);
}

TEST_F(SmallInput, GroupsThoseWhoFailOnEverythingByTheirOutput) {
  write({{"class/ann.c", printing("100")}, {"class/bob.c", printing("200")}, {"class/cy.c", printing("a - a + 100")}});
  grade_class("ann:WA bob:WA cy:WA");
  EXPECT_EQ(graded.json_at("/common_mistakes/0/people/1/contestant"), "\"cy\"");
  EXPECT_EQ(graded.json_at("/common_mistakes/0/people/2"), "");
}

TEST_F(SmallInput, IsCachedUntilTheReferenceChanges) {
  here.use_own_cache();
  const std::string clock = "import time\nprint(time.time_ns())\n";
  write({{"class/ann.py", clock}});
  grade_class("ann:WA");
  const std::string first = shown(0, "output");
  grade_class("ann:WA");
  EXPECT_EQ(shown(0, "output"), first);
  write({{"model.c", printing("a == 0 && b == 0 ? 5 : a > b ? a : b")}});
  grade_class("ann:WA");
  EXPECT_NE(shown(0, "output"), first);
  EXPECT_EQ(shown(0, "answer"), R"("5\n")");
}

TEST_F(SmallInput, IsNoSecretTestAndIsValid) {
  write({{"max/input.spec", "a, b: 0..2\n"},
         {"max/1.in", " 0\r\n\r\n0"},
         {"max/1.ans", "0\n"},
         {"class/ann.c", wrong_on_ties}});
  grade_class("ann:WA");
  EXPECT_EQ(shown(0, "input"), R"("1 1\n")");

  write({{"max/2.in", "1  1\n"}, {"max/2.ans", "1\n"}, {"max/3.in", "2 2\n"}, {"max/3.ans", "2\n"}});
  grade_class("ann:WA");
  EXPECT_EQ(shown(0, "input"), "");
}

TEST_F(SmallInput, IsNoneOnWhichAcceptedProgramsFail) {
  // The description allows a tie, which no test has.
  write({{"max/1.in", "70 71\n"},
         {"max/1.ans", "71\n"},
         {"class/ann.c", printing("a == b ? -7 : a")},
         {"class/bob.c", wrong_on_ties}});
  grade_class("ann:WA bob:AC");
  EXPECT_EQ(shown(0, "input"), R"("0 0\n")");

  write({{"class/cy.c", printing("a > b ? a : b > a ? b : -8")}});
  grade_class("ann:WA bob:AC cy:AC");
  EXPECT_EQ(shown(0, "input"), R"("0 1\n")");
}

TEST_F(SmallInput, ComesLastOnTheScreenForOneProgram) {
  write({{"ann.c", wrong_on_ties}});
  const std::string screen = here.gavel({"grade", "./max", "ann.c", "--solution", "model.c"}).out;
  EXPECT_THAT(screen, HasSubstr("\nWA  "));
  EXPECT_THAT(screen, EndsWith("\n  On `0 0` the program prints -7, and the answer is 0.\n"));
}

TEST_F(SmallInput, IsNotLookedForUnlessSomethingShowsIt) {
  // A search would warn of this mistake.
  write({{"class/ann.c", wrong_on_ties}, {"class/bob.c", wrong_on_ties}, {"max/input.spec", "a, b: 1...\n"}});
  const auto warnings = [&](Words words) {
    words.insert(words.begin(), {"grade", "./max", "--solution", "model.c", "--no-explain"});
    return here.gavel(words).err;
  };
  EXPECT_THAT(warnings({"class", "--csv", "marks.csv"}), Not(HasSubstr("small failing")));
  EXPECT_THAT(warnings({"class/ann.c"}), Not(HasSubstr("small failing")));
  EXPECT_THAT(warnings({"class", "--feedback", "pages"}), HasSubstr("small failing"));
}

TEST_F(SmallInput, IsAnEndlessLoopOnlyAsALastResort) {
  write({{"class/ann.c", printing("({ while (*(volatile int*)&a == 0 && b == 0); a + 1; })")},
         {"class/bob.c", printing("({ while (*(volatile int*)&a != 70); 0; })")}});
  grade_class("ann:WA bob:WA", {"--time-limit", "0.2"});
  EXPECT_EQ(shown(0, "verdict"), R"("WA")");
  EXPECT_THAT(shown(1, "text"), HasSubstr("On `0 0` your program runs out of time"));
}

TEST_F(SmallInput, HidesNoSpaceAtTheEndOfALine) {
  write({{"length/input.spec", "s: pattern \"a[a ]{0,3}\"\n"},
         {"length/1.in", "a  a\n"},
         {"length/1.ans", "4\n"},
         {"model.py", "print(len(input()))\n"},
         {"ann.py", "line = input()\nprint(len(line.rstrip()) if line != 'a  a' else 0)\n"}});
  expect({"./length", "ann.py", "--solution", "model.py", "--no-explain"}, "ann:WA");
  EXPECT_THAT(shown(0, "text"), HasSubstr("On `a ` your program prints 1, and the answer is 2 (a line of this input"));
}

TEST_F(SmallInput, KeepsAnOutputAsText) {
  write({{"class/ann.c", printing("puts(\"<b>\\033[2J\")")}});
  grade_class("ann:WA", {"--feedback", "pages"});
  EXPECT_THAT(here.read("pages/ann.html"), AllOf(HasSubstr("&lt;b&gt;"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(here.gavel({"grade", "./max", "class/ann.c", "--solution", "model.c"}).out,
              AllOf(HasSubstr("the program prints `<b>"), Not(HasSubstr("\x1b"))));
}

TEST_F(SmallInput, IsAbsentFromAnInteractiveProblem) {
  write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 2}\n"},
         {"p/input.spec", "n: 1..9\n"},
         {"p/data/secret/1.in", "9\n"},
         {"p/data/secret/1.ans", "9\n"},
         {"p/submissions/accepted/one.py", "print(1)\n"},
         {"p/output_validator/one.py", "raise SystemExit(42 if input() == '1' else 43)\n"},
         {"ann.py", "print(2)\n"}});
  expect({"./p", "ann.py", "--no-explain"}, "ann:WA");
  EXPECT_EQ(shown(0, "input"), "");
  EXPECT_THAT(graded.err, Not(HasSubstr("small failing")));
}

TEST_F(SmallInput, ObeysAPackagesValidatorAndChecker) {
  write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"},
         {"p/input.spec", "n: 1..9\n"},
         {"p/data/secret/1.in", "9\n"},
         {"p/data/secret/1.ans", "9\n"},
         {"p/submissions/accepted/echo.py", "print(input())\n"},
         {"p/input_validators/odd.py", "raise SystemExit(42 if int(input()) % 2 else 43)\n"},
         {"p/output_validator/any_sign.py",
          "import sys\nopen(sys.argv[3] + '/judgemessage.txt', 'w').write('for the jury')\n"
          "raise SystemExit(42 if abs(int(input())) == int(open(sys.argv[1]).read()) else 43)\n"},
         {"ann.py", "print(-min(int(input()), 3))\n"}});
  expect({"./p", "ann.py", "--no-explain"}, "ann:WA");
  EXPECT_THAT(shown(0, "text"), HasSubstr("On `5` your program prints -3, and a right answer is 5"));
  EXPECT_THAT(shown(0, "text"), Not(HasSubstr("for the jury")));
}

TEST_F(SmallInput, ShowsNoOutputThatCouldQuoteAHiddenHarness) {
  write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"},
         {"p/input.spec", "n: 1..9\n"},
         {"p/data/secret/1.in", "9\n"},
         {"p/data/secret/1.ans", "18\n"},
         {"p/include/python3/main.py", "from solution import twice\nprint(twice(int(input())))  # walrus\n"},
         {"p/submissions/accepted/solution.py", "def twice(n):\n    return 2 * n\n"},
         {"ann/solution.py", "import sys\ndef twice(n):\n    return open(sys.argv[0]).read().split()[-1]\n"}});
  expect({"./p", "ann/solution.py", "--no-explain", "--feedback", "pages"}, "solution:WA");
  EXPECT_THAT(graded.submissions[0].message, HasSubstr("walrus"));
  EXPECT_THAT(shown(0, "text"), HasSubstr("On `1` your program gives a wrong answer, and the answer is 2"));
  EXPECT_THAT(text_in("pages"), Not(HasSubstr("walrus")));
}

TEST_F(SmallInput, EndsAsTheTestsDo) {
  write({{"length/input.spec", "s: string 1..5 of \"ab\"\n"},
         {"length/1.in", "abba"},
         {"length/1.ans", "4\n"},
         {"model.py", "import sys\nprint(len(sys.stdin.read()))\n"},
         {"ann.py", "import sys\nprint(len(sys.stdin.read()) - 1)\n"}});
  expect({"./length", "ann.py", "--solution", "model.py", "--no-explain"}, "ann:WA");
  EXPECT_THAT(shown(0, "text"), HasSubstr("On `a` your program prints 0, and the answer is 1 (it fails only if"));
}

TEST_F(SmallInput, TellsOfACrash) {
  write({{"class/ann.py", "a, b = map(int, input().split())\nprint(max(a, b) * (a - b) // (a - b))\n"}});
  grade_class("ann:RTE");
  EXPECT_THAT(shown(0, "text"), HasSubstr("On `0 0` your program ends with an error, and the answer is 0"));
  EXPECT_THAT(shown(0, "message"), AllOf(HasSubstr("ZeroDivisionError"), HasSubstr("line 2")));
}

TEST_F(SmallInput, CanBeTurnedOff) {
  write({{"class/ann.c", wrong_on_ties},
         {"course.yaml", "submissions: class\nproblems:\n  max: {solution: model.c, no_small_inputs: true}\n"}});
  grade_class("ann:WA", {"--no-small-inputs"});
  EXPECT_EQ(shown(0, "input"), "");
  expect({"course.yaml", "--no-explain"}, "ann:WA");
  EXPECT_EQ(shown(0, "input"), "");
}

TEST_F(SmallInput, AMistakeInTheDescriptionIsOnlyAWarning) {
  write({{"class/ann.c", wrong_on_ties}, {"max/input.spec", "a, b: 1...\n"}});
  grade_class("ann:WA");
  EXPECT_EQ(graded.code, 0);
  EXPECT_THAT(graded.err, HasSubstr("input.spec: line 1"));
}

TEST(SecretTests, RecognisesWholeTestsAndVariedParts) {
  const Playground here;
  const SecretTests secrets({.tests = {{.input = here / here.write("1.in", "4 4\n4\n")},
                                       {.input = here / here.write("2.in", "add 918\r\n  273 add 1\n")},
                                       {.input = here / here.write("3.in", "5\n"), .shared = true}}});
  EXPECT_TRUE(secrets.has_one_in("1\n4 4 4\n"));
  EXPECT_TRUE(secrets.has_one_in("4.0 04 4.00\n"));
  EXPECT_FALSE(secrets.has_one_in("4 4 41\n"));
  EXPECT_FALSE(secrets.has_one_in("5\n"));
  EXPECT_THAT(recognisable_parts("918 273 1\n", ""), ElementsAre("918 273"));
  EXPECT_THAT(recognisable_parts("insert 1 insert 2\n", "\"insert\", x: 1..9"), IsEmpty());
  EXPECT_TRUE(secrets.contain_any({"abcdef", "918 273"}));
  EXPECT_FALSE(secrets.contain_any({"918 274", "91. 273"}));
}

}  // namespace
}  // namespace gavel::testing
