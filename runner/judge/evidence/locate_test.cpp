// The failing case in the pages of real gradings.

#include <gmock/gmock.h>

#include "runner/testing/graded.hpp"
#include "runner/testing/in_browser.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class FailingCases : public ::testing::Test {
 protected:
  // Twenty cases of two lines. The program is wrong on the sixteenth.
  void SetUp() override {
    std::string input = "20\n";
    std::string answer;
    for (int number = 1; number <= 20; ++number) {
      input += "2\n" + std::to_string(number) + " 1000\n";
      answer += std::to_string(number + 1000) + "\n";
    }
    playground_.write("t/1.in", input);
    playground_.write("t/1.ans", answer);
    playground_.write(
        "a.py", "for t in range(int(input())):\n  input()\n  print(sum(map(int, input().split())) + (t == 15))\n");
  }

  std::string report(const Words& more = {}) const {
    Words arguments{"t", "a.py", "--html", "r.html", "--no-explain"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    EXPECT_EQ(grade(playground_, arguments).code, 0);
    return playground_.read("r.html");
  }

  Playground playground_;
};

TEST_F(FailingCases, AreFoundByTheDescriptionAlsoForAStoredResult) {
  EXPECT_THAT(report(), HasSubstr("layout suggests these cases, and the answer has 1 line for"));
  playground_.write("t/input.spec", "t: 1..99\nrepeat t:\n  n: 1..9\n  a[n]: 1..1000\n");
  EXPECT_THAT(report(), AllOf(HasSubstr("case 16 of 20, on lines 32 to 33 of the input, as the answer has 1 line for"),
                              HasSubstr("<mark class=\"case\">2\n16 1000</mark>")));
}

TEST_F(FailingCases, AreNotMadeUpForLinesInTheWrongOrder) {
  playground_.write("a.py", "print(*range(1001, 1019), 1020, 1019, sep='\\n')\n");
  EXPECT_THAT(report(), Not(HasSubstr(" of 20, on line")));
}

TEST_F(FailingCases, AreFoundByTheCheckersMessageOrItsLocationFile) {
  playground_.write("t/input.spec", "t: 1..99\nrepeat t:\n  n: 1..9\n  a[n]: 1..1000\n");
  const auto with_checker = [&](const std::string& statement) {
    playground_.write("check.py", "import sys\nif sys.stdin.read() == open(sys.argv[2]).read(): sys.exit(42)\n" +
                                      statement + "\nsys.exit(43)\n");
    return report({"--checker", "check.py", "--checker-convention", "kattis"});
  };
  EXPECT_THAT(with_checker("open(sys.argv[3] + 'judgemessage.txt', 'w').write('Case #3: no')"),
              HasSubstr("It fails case 3 of 20, on lines 6 to 7"));
  EXPECT_THAT(with_checker("open(sys.argv[3] + 'judgelocation.txt', 'w').write('input 40')"),
              HasSubstr("It fails the case, on line 40"));
  EXPECT_THAT(with_checker("open(sys.argv[3] + 'judgelocation.txt', 'w').write('input 9-2')"),
              HasSubstr("judgelocation.txt: line 1: the place 9-2 ends before it starts"));
}

TEST(WholeInputs, OfSecretTestsAreInNoFeedbackPage) {
  const Playground playground;
  playground.write("p/problem.yaml", "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 5}\n");
  playground.write("p/data/secret/1.in", "classified!\n");
  playground.write("p/data/secret/1.ans", "1\n");
  playground.write("a.py", "print(2)");
  ASSERT_EQ(grade(playground, {"p", "a.py", "--html", "r.html", "--feedback", "pages"}).code, 0);
  const char* in_base64 = "Y2xhc3NpZmllZCEK";
  EXPECT_THAT(playground.read("r.html"), HasSubstr(in_base64));
  EXPECT_THAT(playground.read("pages/a.html"), AllOf(Not(HasSubstr(in_base64)), Not(HasSubstr("classified"))));
}

class ReplayInBrowser : public ::testing::TestWithParam<std::string> {};

TEST_P(ReplayInBrowser, Works) {
  const Playground playground;
  std::string input;
  std::string answer;
  for (int number = 1; number <= 15; ++number) {
    input += "4\n1\n..a.\n";
    answer += "0 0\nR\n";
  }
  playground.write("long.in", input + "6\n1\n..a.a.\n");
  playground.write("long.ans", answer + "0 0\nRR\n");
  playground.write("a.py", "print('0 0\\nR\\n' * 15 + '0 0\\nRU')");
  ASSERT_EQ(grade(playground, {"pusher", "a.py", "--test", "long.in", "--html", "report.html"}).code, 0);
  test_in_browser(playground, "replay_test.py", GetParam());
}

INSTANTIATE_TEST_SUITE_P(Html, ReplayInBrowser, ::testing::Values("chromium", "firefox"),
                         [](const auto& browser) { return browser.param; });

}  // namespace
}  // namespace gavel::testing
