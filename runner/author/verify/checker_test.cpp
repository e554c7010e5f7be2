// Checkers that are made from a description, and how verify tests any checker.

#include <gmock/gmock.h>

#include "runner/author/verify/damage.hpp"
#include "runner/base/text.hpp"
#include "runner/testing/playground.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kArray = "n: 1..9\na[n]: 1..9\n";
const std::string kAnyMaximum = kArray + "output:\n  i: 1..n\n  maximal a[i]\n";
const std::string kReadArray = "input(); a = list(map(int, input().split()))\n";
const std::string kFirstMaximum = kReadArray + "print(a.index(max(a)) + 1)\n";
const std::string kLastMaximum = kReadArray + "print(len(a) - a[::-1].index(max(a)))\n";

class OutputBlock : public ::testing::Test {
 protected:
  OutputBlock() {
    play.write("p/problem.yaml", "problem_format_version: 2025-09\nname: p\nlimits: {time_limit: 5}\n");
    play.write("p/data/secret/1.in", "3\n9 2 9\n");
    play.write("p/data/secret/1.ans", "3\n");
    play.write("p/generators/input.spec", kAnyMaximum);
    play.write("p/submissions/accepted/last.py", kLastMaximum);
    play.write("first.py", kFirstMaximum);
    play.write("two.py", "print(2)\n");
  }

  void add_checker(const std::string& condition) const {
    play.write("p/output_validator/c.py",
               "import sys\na = list(map(int, open(sys.argv[1]).read().split()))[1:]\n"
               "try: (i,) = map(int, sys.stdin.read().split())\nexcept ValueError: sys.exit(43)\n"
               "sys.exit(42 if " +
                   condition + " else 43)\n");
  }

  Playground play;
};

TEST_F(OutputBlock, GradesAndAChangedDescriptionGradesAnew) {
  const Finished graded = play.gavel({"grade", "./p", "first.py", "two.py", "--feedback", "pages"});
  EXPECT_THAT(graded.out, AllOf(HasSubstr("1 AC, 1 WA"), HasSubstr("line 1: a[i] is 2, but the jury's is 9")))
      << graded;
  std::string pages;
  for (const fs::path& page : list_files(play / "pages")) pages += read_file(page, mib(8));
  EXPECT_THAT(pages, AllOf(HasSubstr("maximal a[i]"), Not(HasSubstr("is 9"))));
  play.write("p/generators/input.spec", kArray + "output: i: 1..n; same i\n");
  EXPECT_THAT(play.gavel({"grade", "./p", "first.py"}).out, HasSubstr("i is 1, but the jury's is 3"));
  EXPECT_EQ(play.gavel({"grade", "./p", "first.py", "--spec", kAnyMaximum, "--require-ac"}).code, 0);
}

TEST_F(OutputBlock, AMistakeInItStopsGradingOnlyIfItMayJudge) {
  play.write("p/generators/input.spec", kArray + "output:\n  i: 1..m\n");
  const Finished refused = play.gavel({"grade", "./p", "first.py"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("input.spec: line 4, column 9"));
  play.write("p/generators/input.spec", "n: 1..m\n# output:\n");
  EXPECT_EQ(play.gavel({"grade", "./p", "first.py"}).code, 0);
}

TEST_F(OutputBlock, AnOutputThatBeatsTheJuryIsAJudgeError) {
  play.write("p/data/secret/1.ans", "2\n");
  const Finished checked = play.gavel({"check", "./p", "p/data/secret/1.in", "-"}, "1\n");
  EXPECT_EQ(checked.code, 3);
  EXPECT_THAT(checked.err, HasSubstr("better than the jury's"));
}

TEST_F(OutputBlock, StressAcceptsAnotherAnswerAndBlamesAWorseReference) {
  EXPECT_EQ(play.gavel({"stress", "./p", "first.py", "--count", "20"}).code, 0);
  for (const char* reference : {"print(1)\n", "print(0)\n"}) {
    play.write("bad.py", reference);
    const Finished found = play.gavel({"stress", "first.py", "--reference", "bad.py", "--spec", kAnyMaximum});
    EXPECT_EQ(found.code, 1) << found;
    EXPECT_THAT(found.out, HasSubstr("against the reference"));
  }
}

TEST_F(OutputBlock, ASavedCaseKeepsItsChecker) {
  play.write("one.py", "print(1)\n");
  ASSERT_EQ(play.gavel({"stress", "./p", "one.py", "--out", "found"}).code, 1);
  EXPECT_THAT(play.gavel({"grade", "./found", "one.py"}).out, HasSubstr("but the jury's is"));
}

TEST_F(OutputBlock, IsExportedAsAProgram) {
  for (const std::string format : {"2025-09", "legacy", "plain"}) {
    ASSERT_EQ(play.gavel({"export", "./p", "out-" + format, "--format", format}).code, 0);
    fs::remove(play / ("out-" + format) / (format == "plain" ? "input.spec" : "generators/input.spec"));
    const Finished graded = play.gavel({"grade", "./out-" + format, "first.py", "two.py"});
    EXPECT_THAT(graded.out, AllOf(HasSubstr("1 AC, 1 WA"), HasSubstr("a[i] is 2, but the jury's is 9"))) << graded;
  }
}

TEST_F(OutputBlock, VerifyFindsACrashAndShowsWhatIsAccepted) {
  play.write("p/generators/input.spec", kArray);
  add_checker("a[i - 1] == max(a)");
  const Finished verified = play.gavel({"verify", "./p"});
  EXPECT_EQ(verified.code, 1);
  EXPECT_THAT(verified.out,
              AllOf(HasSubstr("fault: secret/1: \"4\" (line 1: 4 for 3)"), HasSubstr("accepts secret/1: \"0\"")));
}

TEST_F(OutputBlock, VerifyHoldsACheckerToTheDescription) {
  add_checker("1 <= i <= len(a) and a[i - 1] == max(a)");
  EXPECT_EQ(play.gavel({"verify", "./p"}).code, 0);
  add_checker("0 <= i <= len(a) and a[i - 1] == max(a)");
  EXPECT_THAT(play.gavel({"verify", "./p"}).out,
              HasSubstr("(line 1: 0 for 3): the checker says AC, but the description says WA"));
  add_checker("i == 3");
  play.write("p/submissions/wrong_answer/first.py", kFirstMaximum);
  EXPECT_THAT(play.gavel({"verify", "./p"}).out, HasSubstr("but the description says AC"));
}

TEST_F(OutputBlock, AMissingCheckerIsNamedWhereAnOutputLooksRight) {
  const auto advice = HasSubstr("compared as text");
  play.write("a.py", "print(1, int(input()) - 1)\n");
  play.write("b.py", "print(int(input()) - 1, 1)\n");
  EXPECT_THAT(play.gavel({"stress", "a.py", "--reference", "b.py", "--spec", "n: 2..100"}).out, advice);
  play.write("sum/1.in", "5\n");
  play.write("sum/1.ans", "4 1\n");
  EXPECT_THAT(play.gavel({"grade", "./sum", "a.py"}).out, HasSubstr("another order; outputs"));
  EXPECT_THAT(play.gavel({"check", "./sum", "sum/1.in", "-"}, "1 4\n").out, advice);
  EXPECT_THAT(play.gavel({"check", "./sum", "sum/1.in", "-"}, "1 5\n").out, Not(advice));
  play.write("p/generators/input.spec", kArray);
  play.write("p/submissions/accepted/first.py", kFirstMaximum);
  EXPECT_THAT(play.gavel({"verify", "./p"}).out, advice);
}

TEST(Damage, HasEveryKindAndKeepsTheLayout) {
  std::vector<std::string> texts;
  for (const DamagedAnswer& made : damage("7 1\n", "2\n3 5\n", 5)) texts.push_back(made.text);
  EXPECT_THAT(texts,
              ::testing::IsSupersetOf({"2\n0 5\n", "2\n3 -1\n", "3\n3 5\n", "2\n3 8\n", "2\n3 2147483647\n", "2\n3 3\n",
                                       "2\n5 3\n", "3\n2 5\n", "2\n3 \n", "2\n3 5 5\n", "word\n3 5\n"}));
  EXPECT_THAT(texts, Not(::testing::Contains("2\n3 5\n")));
}

}  // namespace
}  // namespace gavel::testing
