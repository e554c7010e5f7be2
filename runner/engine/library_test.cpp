// The engine as a library, with no command line.

#include <gmock/gmock.h>

#include <atomic>

#include "runner/engine/grade.hpp"
#include "runner/problem/catalog.hpp"
#include "runner/testing/playground.hpp"

namespace gavel {
namespace {

struct CountingObserver : Observer {
  void show_progress(std::optional<double> /*fraction*/, std::string_view /*text*/) override { ++shown; }
  void end_progress() override { ++ended; }

  std::atomic<int> shown = 0;
  std::atomic<int> ended = 0;
};

TEST(EngineLibrary, GradesTheSnapshotOnThePreparedProblemAndReportsProgress) {
  const testing::Playground here;
  setenv("XDG_CACHE_HOME", (here / "cache").c_str(), 1);
  const Problem loaded = load_problem(here / testing::write_sum_problem(here));
  const Overrides overrides{.time_limit = Seconds(3), .per_test_score = true};
  CountingObserver observer;
  const Engine engine({}, {&loaded, 1}, overrides, observer);
  const fs::path file = here / here.write("a.py", "a, b = map(int, input().split())\nprint(a + b + (a == 2))\n");
  const Collected intake = collect({file}, {&loaded, 1}, engine.runtime().languages(), "UTF-8");
  fs::remove(file);

  const ReadyProblem problem = prepare(engine, loaded, overrides, kForGrading);
  const Results results = grade(engine, {&problem, 1}, intake, {});
  EXPECT_EQ(results.problems.at(0).time_limit, Seconds(3));
  EXPECT_NEAR(results.submissions.at(0).score.value_or(0), 200.0 / 3, 1e-6);
  EXPECT_GE(observer.shown, 3);
  EXPECT_EQ(observer.ended, 1);
}

}  // namespace
}  // namespace gavel
