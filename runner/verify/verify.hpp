#pragma once

#include "runner/verify/example_runs.hpp"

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

// The input validators, the checker, and duplicate tests.
void verify_data(Runtime runtime, const Problem& problem, Findings& findings);

// The example submissions and the time limit, which is derived afresh if the problem has none. With `quick`, an
// example is run only as far as grading would, unless its promise needs more.
std::vector<ExampleOutcome> verify_examples(Runtime runtime, Problem& problem, bool quick, Findings& findings);

}  // namespace gavel
