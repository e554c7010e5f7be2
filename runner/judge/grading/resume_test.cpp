#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Stored : public ::testing::Test {
 protected:
  void SetUp() override {
    playground_.use_own_cache();
    write_sum_problem(playground_);
    playground_.write("class/a.c", kSumInC);
  }

  // For each submission, its verdict and a letter for each test: c if it was stored, r if it was run.
  std::string summary(const Words& more = {}) const {
    Words arguments{"sum", "class"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return summarize(grade(playground_, arguments));
  }

  static std::string summarize(const Graded& graded) {
    std::vector<std::string> parts;
    for (const GradedSubmission& submission : graded.submissions) {
      parts.push_back(submission.verdict + ":");
      for (const GradedTest& test : submission.tests) parts.back() += test.cached ? 'c' : 'r';
    }
    return join(parts, " ");
  }

  // The sum, after this statement.
  static std::string sum_after(const std::string& statement) {
    return "#include <time.h>\n#include <unistd.h>\n" + replace_all(kSumInC, "printf(", statement + "; printf(");
  }

  // Its last test takes two seconds.
  Running start_slow_grading() const {
    playground_.write("class/a.c", sum_after("if (a == 3) sleep(2)"));
    return playground_.start({"grade", "sum", "class", "--jobs", "1", "--time-limit", "5"});
  }

  bool reaches_last_test() const {
    const auto in_last_test = [](pid_t pid) {
      const std::string process = "/proc/" + std::to_string(pid);
      std::error_code gone;
      if (fs::read_symlink(process + "/exe", gone).filename() != "main.bin") return false;
      std::string input(4, '\0');
      const Fd stream(open((process + "/fd/0").c_str(), O_RDONLY));
      return read(stream.get(), input.data(), input.size()) == 4 && input == "3 30";
    };
    return eventually([&] { return std::ranges::any_of(playground_.processes(), in_last_test); });
  }

  Playground playground_;
};

TEST_F(Stored, OnlyWhatAChangeTouchesIsRunAgain) {
  EXPECT_EQ(summary(), "AC:rrr");
  EXPECT_EQ(summary(), "AC:ccc");
  playground_.write("class/late.py", kSumInPython);
  EXPECT_EQ(summary(), "AC:ccc AC:rrr");
  // Neither its size nor its date gives this correction away.
  const auto date = fs::last_write_time(playground_ / "sum/2.ans");
  fs::last_write_time(playground_ / playground_.write("sum/2.ans", "23\n"), date);
  EXPECT_EQ(summary(), "WA:cr WA:cr");
  playground_.write("sum/2.ans", "22\n");
  EXPECT_EQ(summary(), "AC:ccc AC:ccc");
  EXPECT_EQ(summary({"--rejudge"}), "AC:rrr AC:rrr");
  EXPECT_EQ(playground_.gavel({"cache", "--clear"}).code, 0);
  EXPECT_EQ(summary(), "AC:rrr AC:rrr");
}

TEST_F(Stored, AnythingThatDecidesAResultIsPartOfItsKey) {
  summary();
  playground_.write("table.yaml", "c: {extra_memory_mib: 1}\n");
  playground_.write("checker.c", "int main(void) { return 42; }\n");
  for (const Words& change : std::vector<Words>{{"--time-limit", "2"},
                                                {"--memory-limit", "100"},
                                                {"--output-limit", "1"},
                                                {"--compare", "case_sensitive"},
                                                {"--languages", "table.yaml"},
                                                {"--no-sandbox"},
                                                {"--per-test-score"},
                                                {"--checker", "checker.c"}}) {
    EXPECT_EQ(summary(change), "AC:rrr") << change.front();
  }
  playground_.write("checker.c", "int main(void) { return 43; }\n");
  EXPECT_EQ(summary({"--checker", "checker.c"}), "WA:r");
  EXPECT_EQ(summary({"--file-io"}), "RTE:r");
  EXPECT_EQ(summary({"--jobs", "3", "--all-tests"}), "AC:ccc");
}

TEST_F(Stored, ResultsThatAnotherRunMayChangeAreNeverKept) {
  playground_.write("class/a.c", sum_after("while (a == 2 && clock() < 0.82 * CLOCKS_PER_SEC) {}"));
  playground_.write("class/b.c", sum_after("if (a == 2) sleep(60)"));
  playground_.write("class/c.c", sum_after("while (a == 2 && clock() < 60 * CLOCKS_PER_SEC) {}"));
  summary();
  const Graded again = grade(playground_, {"sum", "class"});
  EXPECT_EQ(summarize(again), "AC:crc TLE:cr TLE:cc");
  // Near the limit of 1 s, and not merely disturbed.
  EXPECT_THAT(again["a.c"].tests.at(1).cpu_s, ::testing::AllOf(::testing::Ge(0.8), ::testing::Le(1)));

  const Words broken{"sum", "class/a.c", "--checker",
                     playground_.write("checker.c", "int main(void) { return 99; }\n")};
  grade(playground_, broken);
  EXPECT_EQ(summarize(grade(playground_, broken)), "JE:r");
}

TEST_F(Stored, AnUnchangedJobRunsNoProgramAndGivesTheSameReports) {
  playground_.write("class/b.c", "int main(void) { return nothing; }\n");
  playground_.write("class/c.c", sum_after("if (a == 2) b = 4711"));
  const Graded first = grade(playground_, {"sum", "class"});
  grade(playground_, {"sum", "class", "--html", "first.html"});
  const Graded again = grade(playground_, {"sum", "class", "--html", "again.html", "--verbose"});
  EXPECT_THAT(again.err, Not(HasSubstr("run: ")));
  EXPECT_EQ(replace_all(again.out, R"("cached":true)", R"("cached":false)"), first.out);
  EXPECT_THAT(playground_.read("again.html"), HasSubstr(">4713<"));
  EXPECT_EQ(playground_.read("again.html"), playground_.read("first.html"));
}

TEST_F(Stored, AKilledGradingResumes) {
  Running killed = start_slow_grading();
  ASSERT_TRUE(reaches_last_test());
  kill(killed.pid(), SIGKILL);
  ASSERT_EQ(killed.wait().code, 128 + SIGKILL);
  EXPECT_EQ(summary({"--time-limit", "5"}), "AC:ccr");
}

TEST_F(Stored, ATestThatIsEditedWhileItRunsIsNotKept) {
  Running grading = start_slow_grading();
  ASSERT_TRUE(reaches_last_test());
  playground_.write("sum/3.in", "4 40\n");
  playground_.write("sum/3.ans", "44\n");
  grading.wait();
  EXPECT_EQ(summary({"--time-limit", "5"}), "AC:ccr");
}

TEST_F(Stored, AMissingModuleIsLookedForAgain) {
  playground_.write("class/b.py", "import not_installed\n");
  summary();
  EXPECT_EQ(summary(), "AC:ccc RTE:r");
}

TEST_F(Stored, TwoGavelsShareANewCache) {
  write_sum_problem(playground_, "sum", 50);
  Running one = playground_.start({"grade", "sum", "class", "--require-ac"});
  Running other = playground_.start({"grade", "sum", "class", playground_.write("b.c", sum_after("")), "--require-ac"});
  for (const Finished& run : {one.wait(), other.wait()}) {
    EXPECT_EQ(run.code, 0);
    EXPECT_EQ(split_lines(run.err).size(), 1) << run.err;  // how it read the problem
  }
  EXPECT_EQ(summary({"b.c"}), "AC:" + std::string(50, 'c') + " AC:" + std::string(50, 'c'));
}

}  // namespace
}  // namespace gavel::testing
