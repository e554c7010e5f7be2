#pragma once

#include "runner/judge/execute/solution.hpp"
#include "runner/model/rules/conventions.hpp"

namespace gavel {

// All that is known of a solution on one test.
struct TestRun {
  CheckResult result;
  double score = 0;
  Outcome outcome;        // of its last pass, with the greatest time and memory of any
  RunLimits limits;       // at which that would have been stopped
  Fd output;              // what it printed in that pass, or what an interactor wrote down for the checker
  std::string exchange;   // see Executor::records_exchange
  bool doubtful = false;  // see is_doubtful()
  Fd wanted_file;         // if a file that it had to write is wrong: what that should hold. `output` is then that file.
  bool has_prompted = false;  // the reference, on a terminal, showed something before it first waited for input

  bool failed_in_doubt() const { return doubtful && result.verdict != Verdict::AC; }
};

// All that sets one TaskType apart. Each is defined in a file of tasks/.
struct TaskRunner {
  std::string_view phrase;      // "an interactive"
  std::size_t group_size = 1;   // the most commands that run at a time, for a solution of one process
  bool is_interactive = false;  // the solution talks to a program, which decides what it should print
  bool has_passes = false;      // the solution runs several times on one test
  bool takes_outputs = false;   // a submission is the outputs themselves
  bool runs_cases = false;      // of a suite, in which the solution is only called

  // Runs the solution on the test and judges it. The checker's or interactor's files are left in `feedback`, unless
  // that is empty.
  TestRun (*run)(const Executor&, const OpenTest&, const Solution&, const fs::path& feedback) = nullptr;
  // Judges an earlier run once more, only to fill `feedback`. Null if that has no meaning.
  CheckResult (*repeat)(const Executor&, const OpenTest&, const Solution&, const TestRun&,
                        const fs::path& feedback) = nullptr;

  // Whether a solution turns an input into one output, which can be checked by itself.
  bool has_one_output() const { return !is_interactive && !has_passes && !runs_cases; }
};

extern const TaskRunner kBatchTask;
extern const TaskRunner kInteractiveTask;
extern const TaskRunner kMultiPassTask;
extern const TaskRunner kInteractiveMultiPassTask;
extern const TaskRunner kOutputOnlyTask;
extern const TaskRunner kCommunicationTask;
extern const TaskRunner kSuiteTask;

const TaskRunner& runner_of(const Task& task);

// The most commands that run at a time on one of its tests.
std::size_t group_size_of(const Task& task);

// Runs the solution on the test as the problem's task type does, and awards its points. Throws a JudgeError if it
// cannot; a checker that fails is a JE in the result.
TestRun run_test(const Executor& executor, const OpenTest& test, const Solution& solution);

}  // namespace gavel
