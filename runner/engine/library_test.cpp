// The engine as a library, with no command line.

#include <gmock/gmock.h>

#include <atomic>

#include "runner/engine/grade.hpp"
#include "runner/testing/graded.hpp"

namespace gavel {
namespace {

struct CountingObserver : Observer {
  void show_progress(std::optional<double> /*fraction*/, std::string_view /*text*/) override { ++shown; }
  void end_progress() override { ++ended; }

  std::atomic<int> shown = 0;
  std::atomic<int> ended = 0;
};

class EngineLibrary : public ::testing::Test {
 protected:
  EngineLibrary() {
    setenv("XDG_CACHE_HOME", (here / "cache").c_str(), 1);
    testing::write_sum_problem(here, "sum");
    here.write("class/ann/sum.py", testing::kSumInPython);
    here.write("class/bob/sum.py", "a, b = map(int, input().split())\nprint(a + b + (a == 2))\n");
  }

  testing::Playground here;
  CountingObserver observer;
};

TEST_F(EngineLibrary, GradesARequestAndReportsProgress) {
  const ProblemRequest problem{
      .source = here / "sum", .overrides = {.time_limit = Seconds(3)}, .grading = {.per_test_score = true}};
  const Results results = grade({.problems = {problem}, .submissions = {here / "class"}}, observer).results;
  EXPECT_EQ(results.problems.at(0).time_limit, Seconds(3));
  EXPECT_NEAR(results.submissions.at(1).score.value_or(0), 200.0 / 3, 1e-6);
  EXPECT_GE(observer.shown, 3);
  EXPECT_EQ(observer.ended, 1);
}

TEST_F(EngineLibrary, GradesACourseWhoseSettingsAreMergedOnce) {
  here.write("course.yaml",
             "submissions: class\ntime_limit: 2\nmemory_limit: 100\nper_test_score: true\nreports: {csv: marks.csv}\n"
             "problems: {sum: {points: 6, time_limit: 3, language_time: {python3: 2x}}}\n");
  GradeRequest request = grade_request_for(here / "course.yaml");
  read_grade_flags({{"memory-limit", "200"}}, request);
  const Overrides& merged = request.problems.at(0).overrides;
  EXPECT_EQ(merged.time_limit, Seconds(3));
  EXPECT_EQ(merged.memory_limit, mib(200));
  EXPECT_EQ(merged.time_by_language.at("python3").factor, 2);

  const GradeResult graded = grade(request, observer);
  EXPECT_NO_THROW(graded.failure.rethrow());
  EXPECT_EQ(graded.results.marks.at(0).value, 6);
  EXPECT_EQ(graded.results.marks.at(1).value, 4);
  EXPECT_TRUE(is_file(here / "marks.csv"));
  EXPECT_TRUE(is_file(here / "course.marks.json"));
}

}  // namespace
}  // namespace gavel
