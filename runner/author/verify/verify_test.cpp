#include <gmock/gmock.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/testing/playground.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Files = std::map<std::string, std::string>;

// This is also what shows that the data rejects every example mistake.
class BuiltIn : public ::testing::TestWithParam<std::string> {};

TEST_P(BuiltIn, VerifiesClean) {
  const Finished finished = Playground().gavel({"verify", GetParam()});
  // How far the right solutions stay below the time limit depends on the machine, so `scripts/bench margins` tells.
  const auto is_margin = [](std::string_view line) {
    return contains(line, "the time limit of 1 s should be 2 times");
  };
  const std::size_t margins = std::ranges::count_if(split_lines(finished.out), is_margin);
  EXPECT_EQ(finished.code, margins == 0 ? 0 : 1) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr(" sound: " + plural(margins, "fault") + ", 0 warnings"));
}

INSTANTIATE_TEST_SUITE_P(Verify, BuiltIn, ::testing::Values("linkgame", "sokoban", "pusher", "pusherhard"),
                         [](const auto& entry) { return entry.param; });

// A sound package for "print the input", with these files added or replaced.
Finished verify(Files files) {
  files.insert({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"},
                {"data/sample/1.in", "1\n"},
                {"data/sample/1.ans", "1\n"},
                {"data/secret/2.in", "2\n"},
                {"data/secret/2.ans", "2\n"},
                {"input_validators/v.py", "raise SystemExit(42 if 0 < int(input()) < 10 else 43)\n"},
                {"submissions/accepted/echo.py", "print(input())\n"}});
  const Playground play;
  for (const auto& [name, content] : files) play.write("p/" + name, content);
  return play.gavel({"verify", "p"});
}

void expect_all(const Finished& finished, int code, const Words& parts) {
  EXPECT_EQ(finished.code, code) << finished.err;
  for (const std::string& part : parts) EXPECT_THAT(finished.out, HasSubstr(part));
}

TEST(Verify, ShowsTheGridDuplicatesAndLoneCatches) {
  expect_all(verify({{"data/secret/3.in", "2\n"},
                     {"data/secret/3.ans", "2\n"},
                     {"submissions/wrong_answer/two.py", "print(2)\n"},
                     {"submissions/accepted/a.lisp", "()"}}),
             0,
             {"wrong_answer/two.py  W..", "secret/2 has the same input as secret/3",
              "two.py: only one test catches it: sample/1", "a.lisp: skipped", "2 of 2 example submissions"});
}

TEST(Verify, FindsFaultsOfTheDataAndTheChecker) {
  expect_all(
      verify({{"data/secret/big.in", "10\n"},
              {"data/secret/big.ans", "0\n"},
              {"data/invalid_input/fine.in", "5\n"},
              {"data/invalid_output/a.in", "1\n"},
              {"data/invalid_output/a.ans", "1\n"},
              {"data/invalid_output/a.out", "2\n"},
              {"data/valid_output/b.in", "1\n"},
              {"data/valid_output/b.ans", "1\n"},
              {"data/valid_output/b.out", "0\n"},
              {"output_validator/v.py", "import sys\nsys.exit(43 if sys.stdin.buffer.read() == b'0\\n' else 42)\n"}}),
      1,
      {"secret/big: not a valid input", "invalid_input/fine: no input validator rejects",
       "secret/big: the jury's answer is not accepted", "accepts empty output", "accepts garbage",
       "invalid_output/a: the checker accepts", "valid_output/b: the checker rejects"});
}

TEST(Verify, HoldsExamplesToTheirPromises) {
  const Finished finished = verify(
      {{"submissions/wrong_answer/right.py", "print(input())\n"},
       {"submissions/accepted/crash.py", "1 / 0\n"},
       {"submissions/mixed/one.py", "print(1)\n"},
       {"submissions/mixed/two.py", "print(2)\n"},
       {"submissions/run_time_error/wrong.py", "print(0)\n"},
       {"submissions/submissions.yaml",
        "mixed/{one,two}.py:\n  sample: {permitted: [AC]}\n  secret/*: {required: [WA]}\n  message: expected\n"
        "run_time_error:\n  permitted: [WA]\n  required: [WA]\n  score: [50, 60]\nnobody: {permitted: [AC]}\n"}});
  expect_all(finished, 1,
             {"right.py: the folder wrong_answer requires WA",
              "crash.py: the folder accepted permits only AC, but it gets RTE",
              "two.py: p/submissions/submissions.yaml:2 permits only AC", "promises 50 to 60 points, but it gets 0",
              "'nobody' matches no submission"});
  EXPECT_THAT(finished.out, Not(HasSubstr("fault: mixed/one.py")));
}

TEST(Verify, ChecksBothMarginsOfTheTimeLimit) {
  const auto takes = [](const std::string& seconds) {
    return "import time\nwhile time.process_time() < " + seconds + ": pass\nprint(input())\n";
  };
  expect_all(
      verify(
          {{"problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 0.4, time_multipliers: {time_limit_to_tle: 4}}\n"},
           {"submissions/accepted/slow.py", takes("0.25")},
           {"submissions/time_limit_exceeded/close.py", takes("0.65")}}),
      1,
      {"slow.py: takes 0.", "should be 2 times that", "close.py: takes at most", "should take 4 times the time limit"});
}

}  // namespace
}  // namespace gavel::testing
