#pragma once

#include "runner/author/plan/reference.hpp"
#include "runner/engine/engine.hpp"
#include "runner/engine/problem_request.hpp"
#include "runner/engine/user_input.hpp"

namespace gavel {

struct SolveRequest {
  ProblemRequest problem;
  std::string input = "-";
  EngineOptions engine;
};

struct Solved {
  std::string input_name;
  ReferenceAnswer answer;
};

// The reference's answer to the input, or its word that there is none. A malformed input is an InputError, and a
// reference that fails is a JudgeError.
Solved solve(const SolveRequest& request, Observer& observer);

// The same for a problem that is ready.
ReferenceAnswer answer_to(const ProblemExecutor& executor, const UserInput& input);

}  // namespace gavel
