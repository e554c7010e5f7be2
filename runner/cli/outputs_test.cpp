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

TEST_F(Outputs, ReplaceOnlyAnEmptyFileOrAnEarlierReportOfTheirKind) {
  here_.write("roster.csv", "name,id\nann,1\n");
  here_.write("class/ann_1_assignsubmission_file/sum.py", kSumInPython);
  fs::remove(here_ / "class/ann.py");
  const Words kinds{"json", "csv", "junit", "html", "scoreboard", "gradescope", "gradebook", "moodle-feedback"};
  const auto grade_into = [&](const std::string& kind, const std::string& file) {
    return here_.gavel({"grade", "sum", "class", "--roster", "roster.csv", "--" + kind, file + ".json"});
  };
  Words files = kinds;
  for (const std::string& kind : kinds) {
    here_.write(kind + ".json", "");
    for (int again = 0; again < 2; ++again) ASSERT_EQ(grade_into(kind, kind).code, 0) << kind;
  }
  for (const char* text : {kSumInPython, "contestant,id,note\nann,1,ill\n", R"({"format": 1})", "<!DOCTYPE html>"}) {
    files.push_back("mine" + std::to_string(files.size()));
    here_.write(files.back() + ".json", text);
  }
  for (const std::string& kind : kinds) {
    for (const std::string& file : files) {
      if (file == kind) continue;
      const std::string before = here_.read(file + ".json");
      const Finished run = grade_into(kind, file);
      EXPECT_EQ(run.code, 2) << kind << " over " << file;
      EXPECT_THAT(run.err, HasSubstr("no earlier report of that kind"));
      EXPECT_EQ(here_.read(file + ".json"), before);
    }
  }
}

TEST_F(Outputs, AForgottenNameCostsNoSubmission) {
  here_.write("class/bob.py", kSumInPython);
  for (const char* command : {"grade", "harden"})
    EXPECT_EQ(here_.gavel({command, "sum", "--json", "class/ann.py", "class/bob.py"}).code, 2);
  EXPECT_EQ(here_.read("class/ann.py"), kSumInPython);
}

TEST_F(Outputs, InAFolderReplaceNoFileOfTheUsers) {
  for (const auto& [option, file] : {std::pair("--feedback", "bob.html"),
                                     {"--gradescope", "bob/results.json"},
                                     {"--sources", "sum/python3/bob/notes.txt"}}) {
    const std::string folder = std::string(option).substr(2);
    const Words grading{"grade", "sum", "class", option, folder};
    fs::remove(here_ / "class/bob.py");
    for (int again = 0; again < 2; ++again) ASSERT_EQ(here_.gavel(grading).code, 0) << option;
    here_.write("class/bob.py", kSumInPython);
    const std::string mine = here_.write(folder + "/" + file, "mine");
    EXPECT_EQ(here_.gavel(grading).code, 2) << option;
    EXPECT_EQ(here_.read(mine), "mine");
  }
}

TEST_F(Outputs, APictureReplacesOnlyOneOfItsMake) {
  const auto draw = [&](const char* level, const std::string& file) {
    return here_.gavel({"check", "pusher", here_.write("in", level), "-", "--image", file}, "0\n0\nU\n").code;
  };
  const char* const small = "3\n3\n...\n.b.\n...\n";
  EXPECT_EQ(draw("3\n7\n...\n...\n.b.\n...\n...\n.a.\n...\n", "a.svg"), 1);
  EXPECT_EQ(draw(small, "a.svg"), 1);
  for (const char* text : {kSumInC, R"(<svg xmlns="http://www.w3.org/2000/svg"/>)", "\x89PNG"}) {
    EXPECT_EQ(draw(small, here_.write("mine.svg", text)), 2);
    EXPECT_EQ(here_.read("mine.svg"), text);
  }
}

TEST_F(Outputs, ThatAreStreamsLoseNothingThatTheyHold) {
  here_.write("log", "before\n");
  here_.wrapper = {"sh", "-c", R"(exec "$@" 2>> log)", "sh"};
  EXPECT_EQ(here_.gavel({"grade", "sum", "class", "--junit", "/dev/stderr", "--csv", "/dev/null"}).code, 0);
  EXPECT_THAT(here_.read("log"), ::testing::AllOf(::testing::StartsWith("before\n"), HasSubstr("<testsuites")));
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
