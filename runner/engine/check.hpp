#pragma once

#include "runner/engine/solve.hpp"
#include "runner/explain/pictures.hpp"

namespace gavel {

// The files are borrowed descriptors of regular files.
struct CheckRequest {
  UserInput input;
  int output = -1;
  int answer = -1;  // none: that of the problem's own test with this input, or else the reference's
  bool draw = false;
};

struct CheckedOutput {
  CheckResult result;  // AC or WA
  Drawn drawn;
};

// Judges one output as grading would. A malformed input is an InputError, and a checker that fails is a JudgeError.
CheckedOutput check(const Engine& engine, const ReadyProblem& problem, const CheckRequest& request);

}  // namespace gavel
