// How a search spends its cases, and what it says of them.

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

// Reads n, does this, and prints n.
std::string echoing(const std::string& statement) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", "
         "&n);\n  " +
         statement + ";\n  printf(\"%d\\n\", n);\n}\n";
}

class Searching : public ::testing::Test {
 protected:
  void SetUp() override { play_.write("right.c", echoing("")); }

  Finished stress(const std::string& statement, Words more) const {
    more.insert(more.begin(), {"stress", "--reference", "right.c"});
    more.push_back(play_.write("sol.c", echoing(statement)));
    return play_.gavel(more);
  }

  void write_tests(std::initializer_list<int> numbers) const {
    for (const int number : numbers) {
      for (const char* extension : {".in", ".ans"})
        play_.write("p/" + std::to_string(number) + extension, std::to_string(number) + "\n");
    }
  }

  Playground play_;
};

TEST_F(Searching, ComparesEveryOrderOfSizeWithinTheFirstCases) {
  for (const std::string least : {"10", "1000", "10000"}) {
    const Finished run =
        stress("if (n >= " + least + " && n < 10 * " + least + ") n = 0",
               {"--spec", "n: 1..1e5; a[n]: 0..9", "--count", "32", "--shrink-seconds", "0", "--no-explain"});
    EXPECT_THAT(run.out, HasSubstr("WA: ")) << least;
  }
}

TEST_F(Searching, AFailureOnALargeInputDoesNotHideARareOneOnASmallInput) {
  const Finished run =
      stress("if (n > 500) abort(); int a, b; scanf(\"%d %d\", &a, &b); if (n == 5 && a == 3 && b < a) n = 0",
             {"--spec", "n: 2..1000; a[n]: 0..9", "--no-explain", "--seconds", "300", "--out", "found"});
  EXPECT_THAT(run.out, ContainsRegex("Input\n5\n3 0 0 0 0\n.*WA: .*It also fails in another way.*Input\n501\n.*RTE: "))
      << run;
  EXPECT_EQ(grade(play_, {"found", "right.c"})["right.c"].tests.size(), 2U);
}

TEST_F(Searching, NorDoesAProgramThatIsSlowOnALargeNumber) {
  const Finished run = stress(
      "while (n > 1000 && clock() < 9 * CLOCKS_PER_SEC) {} if (n == 77) n = 0",
      {"--spec", "n: 1..2e9", "--time-limit", "0.05", "--no-explain", "--seconds", "300", "--shrink-seconds", "0"});
  EXPECT_THAT(run.out, ContainsRegex("Input\n77\n.*WA: .*TLE: ")) << run;
}

TEST_F(Searching, GivesTheRangesThatWereComparedAndTheLinesThatWereNotReached) {
  if (!play_.has_gcc(12)) GTEST_SKIP() << "not on this machine: GCC 12, which can trace lines";
  const Finished run =
      stress("if (n > 70)\n    n = -1", {"--spec", "n: 3..70; s: string 2..4 of \"ab\"", "--count", "200"});
  EXPECT_EQ(run.code, 0) << run;
  EXPECT_THAT(run.out, AllOf(ContainsRegex("n +3\\.\\.70\n"), ContainsRegex("len\\(s\\) +2\\.\\.4\n"),
                             HasSubstr(" reached these lines:\n  sol.c:8: n = -1;\n"), Not(HasSubstr("sol.c:7"))));

  const auto in_python = [&](const char* spec) {
    play_.write("sol.py", "n = int(input())\nif n < 0:\n    n += 0\nprint(n)\n");
    return play_.gavel({"stress", "sol.py", "--reference", "right.c", "--spec", spec, "--count", "300"}).out;
  };
  EXPECT_THAT(in_python("n: 0..2"), HasSubstr("No case reached these lines:\n  sol.py:3: n += 0\n"));
  EXPECT_THAT(in_python("n: -1..2"), HasSubstr("Every line of the submission was reached."));
}

TEST_F(Searching, TooFewCasesAreNoSuccess) {
  const Finished run = stress("", {"--spec", "n: 1..1e9", "--seconds", "0.001", "--no-explain"});
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("Too little was tried"), Not(HasSubstr("No failure"))));
  // That a draft has no more inputs says nothing of the problem.
  write_tests({5});
  EXPECT_EQ(stress("", {"p", "--no-explain", "--count", "400"}).code, 3);
  EXPECT_EQ(play_.gavel({"harden", "p", "sol.c", "--reference", "right.c"}).code, 3);
}

TEST_F(Searching, TriesTheNumbersOfTheSource) {
  EXPECT_THAT(stress("if (n == 7654321) n = 0", {"--spec", "n: 1..1e9", "--count", "500", "--no-explain"}).out,
              HasSubstr("Input\n7654321\n"));
}

TEST_F(Searching, FindsARoundingErrorWhereTheAnswerChanges) {
  play_.write("right.c", echoing("n /= 9999 * 9999"));
  const Finished run = stress("n = (float)n / (9999 * 9999)",
                              {"--spec", "n: 1..2e9", "--count", "900", "--no-explain", "--shrink-seconds", "0"});
  EXPECT_THAT(run.out, AllOf(HasSubstr("profile edge"), HasSubstr("WA: "))) << run;
}

TEST_F(Searching, GoesPastTheTestsLastAndSaysSo) {
  write_tests({1, 2, 4, 9});
  const Finished past = stress("if (n == 10) n = 0", {"p", "--count", "400", "--no-explain"});
  EXPECT_THAT(past.out, AllOf(HasSubstr("Input\n10\n"), HasSubstr("beyond the known tests: line 1, column 1: a is 10")))
      << past;
  EXPECT_THAT(stress("if (n == 10 || n == 7) n = 0", {"p", "--count", "400", "--no-explain"}).out,
              AllOf(HasSubstr("Input\n7\n"), Not(HasSubstr("beyond"))));
  constexpr std::string_view kLead = "To reproduce it: ";
  play_.write("sol.c", echoing("if (n == 10) n = 0"));
  EXPECT_THAT(play_.start_program({"bash", "-c", past.out.substr(past.out.find(kLead) + kLead.size())}).wait().out,
              HasSubstr("Input\n10\n"));
}

TEST_F(Searching, AGuessedInputThatOverflowsTheReferenceIsNoFinding) {
  write_tests({1, 2, 4, 49});
  play_.write(
      "right.c",
      echoing("volatile int size = 49; int* seen = malloc(size * 4); seen[n - 1] = n; printf(\"%.0s\", (char*)seen)"));
  const Finished run = stress("if (n == 50) n = 0", {"p", "--count", "400", "--no-explain"});
  EXPECT_EQ(run.code, 0) << run;
}

}  // namespace
}  // namespace gavel::testing
