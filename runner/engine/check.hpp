#pragma once

#include "runner/engine/engine.hpp"
#include "runner/engine/problem_request.hpp"
#include "runner/model/rules/conventions.hpp"

namespace gavel {

// One of the files may be "-", for stdin.
struct CheckRequest {
  ProblemRequest problem;
  std::string input;
  std::string output;
  std::string answer;  // empty: that of the problem's own test with this input, or else the reference's
  fs::path image;      // for the picture that the problem draws of the output, or empty
  EngineOptions engine;
};

struct CheckedOutput {
  CheckResult result;   // AC or WA
  LateFailure failure;  // in saving the image
};

// Judges one output as grading would. A malformed input is an InputError, and a checker that fails is a JudgeError.
CheckedOutput check(const CheckRequest& request, Observer& observer);

}  // namespace gavel
