#pragma once

#include "runner/execute/solution.hpp"
#include "runner/rules/points.hpp"

namespace gavel {

// All that is known of a submission on one test.
struct TestRun {
  CheckResult checked;
  double score = 0;
  Outcome outcome;        // of its last pass, with the greatest time and memory of any
  Fd output;              // what it printed in that pass, or what an interactor wrote down for the checker
  bool doubtful = false;  // see is_doubtful()
};

// Runs the solution on the test, in as many passes as the checker asks for, and judges it. Throws a JudgeError if it
// cannot; a checker that fails is a JE in the result.
TestRun run_test(Box& box, const Trial& trial, const Solution& solution);

}  // namespace gavel
