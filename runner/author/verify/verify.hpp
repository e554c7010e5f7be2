#pragma once

#include "runner/author/examples/example_runs.hpp"
#include "runner/judge/execute/runtime.hpp"

// Checking that a package is sound.
namespace gavel {

// Only faults make a package unsound. Notes point at tests that could be dropped, or could use company.
struct Findings {
  std::vector<std::string> checked;  // what was done, a line each
  std::vector<std::string> faults;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
};

struct ExampleOutcome {
  Example example;
  SubmissionResult result;
  bool as_promised = true;
};

struct Verification {
  Findings findings;
  std::vector<ExampleOutcome> outcomes;
  std::optional<Seconds> time_limit;  // the problem's own, or the one that was derived
};

// The input validators, the checker, and duplicate tests.
void verify_data(const Runtime& runtime, const Problem& problem, Findings& findings);

// Gives the checker damaged copies of the jury's answers to the smallest of these tests.
void try_damaged_answers(const Runtime& runtime, const Problem& problem, std::vector<TestCase> tests,
                         Findings& findings);

// The example submissions and the time limit, which is derived afresh if the problem has none. With `quick`, an
// example is run only as far as grading would, unless its promise needs more.
void verify_examples(const Runtime& runtime, const Problem& problem, bool quick, Verification& verification);

// Whether the subtasks have points, and the examples, which must have been run, tell them apart.
void verify_subtasks(const Problem& problem, Verification& verification);

}  // namespace gavel
