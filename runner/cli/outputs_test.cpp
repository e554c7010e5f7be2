// Where gavel writes, and how it stops.

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <csignal>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class Outputs : public ::testing::Test {
 protected:
  void SetUp() override {
    write_sum_problem(here_);
    here_.write("class/ann.py", kSumInPython);
  }

  Playground here_;
};

TEST_F(Outputs, AFailedWriteNamesItsCause) {
  EXPECT_THAT(here_.gavel({"grade", "sum", "class", "--html", "/dev/full"}).err, HasSubstr("No space left on device"));
  here_.wrapper = {"sh", "-c", R"(exec "$@" > /dev/full)", "sh"};
  for (const Words& command : {Words{"grade", "sum", "class"}, Words{"grade", "sum", "class", "--html", "-"},
                               Words{"gen", "sokoban", "--seed", "1"}, Words{"--help"}}) {
    const Finished run = here_.gavel(command);
    EXPECT_EQ(run.code, 3) << run;
    EXPECT_THAT(run.err, HasSubstr("cannot write to stdout: No space left on device"));
  }
}

TEST_F(Outputs, NeverReplaceAFileOfTheProblemOrASubmission) {
  here_.write("package/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
  here_.write("package/statement/problem.html", "<!DOCTYPE html>\n<p>Add them.\n");
  here_.write("package/data/secret/1.in", "");
  here_.write("package/data/secret/1.ans", "0\n");
  fs::create_symlink("sum/2.in", here_ / "link.json");
  for (const auto& [problem, file] :
       std::vector<std::pair<std::string, std::string>>{{"sum", "sum/1.ans"},
                                                        {"sum", "link.json"},
                                                        {"sum", "class/ann.py"},
                                                        {"package", "package/problem.yaml"},
                                                        {"package", "package/statement/problem.html"},
                                                        {"package", "package/data/secret/1.in"}}) {
    const std::string before = here_.read(file);
    for (const char* option : {"--json", "--html"}) {
      const Finished run = here_.gavel({"grade", problem, "class", option, file});
      EXPECT_EQ(run.code, 2) << file;
      EXPECT_THAT(run.err, HasSubstr(file + ": " + option + " would overwrite this file"));
    }
    EXPECT_EQ(here_.read(file), before);
  }
}

TEST_F(Outputs, ReplaceEarlierReportsInTheProblemsFolder) {
  for (int grading = 0; grading < 2; ++grading) {
    const Finished run = here_.gavel({"grade", "sum", "class", "--json", "sum/r.json", "--csv", "sum/r.csv", "--junit",
                                      "sum/r.xml", "--html", "sum/r.html"});
    EXPECT_EQ(run.code, 0) << run;
  }
}

// No program runs then, and the call that it is stuck in would go on after a handler.
TEST_F(Outputs, ThatNobodyReadsDoNotOutlastAnInterrupt) {
  ASSERT_EQ(mkfifo((here_ / "pipe").c_str(), 0600), 0);
  const Fd pipe(open((here_ / "pipe").c_str(), O_RDWR | O_CLOEXEC));
  ASSERT_GT(fcntl(pipe.get(), F_SETPIPE_SZ, 4096), 0);
  Running gavel = here_.start({"grade", "sum", "class", "--json", "r.json", "--html", "pipe"});
  ASSERT_TRUE(eventually([&] { return is_file(here_ / "r.json"); }));
  kill(gavel.pid(), SIGTERM);
  const Finished run = gavel.wait();
  EXPECT_EQ(run.code, 143);
  EXPECT_THAT(run.err, HasSubstr("interrupted"));
  EXPECT_TRUE(eventually([&] { return here_.processes().empty(); }));
}

}  // namespace
}  // namespace gavel::testing
