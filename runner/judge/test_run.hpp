#pragma once

#include "runner/judge/entrant.hpp"

namespace gavel {

// All that is known of a submission on one test.
struct TestRun {
  Judgement judgement;
  double score = 0;
  Outcome outcome;        // of its last pass, with the greatest time and memory of any
  Fd output;              // what it printed in that pass, or what an interactor wrote down for the checker
  bool doubtful = false;  // see is_doubtful()
};

// Runs the entrant on the test, in as many passes as the checker asks for, and judges it. Throws a JudgeError if it
// cannot; a checker that fails is a JE in the result.
TestRun run_test(Worker& worker, const Trial& trial, const Entrant& entrant);

// The points that a judgement earns on a test. A score that the test does not allow turns the judgement into a JE, and
// full points turn a testlib checker's partial result into an AC.
double award_points(const Problem& problem, const TestCase& test, Judgement& judgement);

}  // namespace gavel
