#pragma once

#include "runner/engine/prepare.hpp"
#include "runner/execute/reference.hpp"

namespace gavel {

// An input that the user brought.
struct UserInput {
  std::string name;  // for messages
  std::string text;
};

// The reference's answer to the input, or its word that there is none. A malformed input is an InputError, and a
// reference that fails is a JudgeError.
ReferenceAnswer solve(const Engine& engine, const ReadyProblem& problem, const UserInput& input);

// For when a program has failed on the input: throws an InputError if the validators show the input to be at fault.
void blame_input_if_invalid(const Executor& executor, const UserInput& input);

}  // namespace gavel
