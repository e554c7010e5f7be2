#include "runner/engine/solve.hpp"

#include "runner/execute/validators.hpp"

namespace gavel {

ReferenceAnswer solve(const Engine& engine, const ReadyProblem& problem, const UserInput& input) {
  require_one_output(*problem, "solve");
  const Executor executor = engine.runtime().executor(*problem);
  ReferenceAnswer answer = ask_reference(executor, stand_in_test(*problem), input.text);
  if (answer.kind == ReferenceAnswer::Kind::bad_input) throw InputError(input.name + ": " + answer.text);
  if (answer.kind == ReferenceAnswer::Kind::failure) {
    // A reference that can report a malformed input has already accepted this one.
    if (!problem->reference.value().bad_input_exit) blame_input_if_invalid(executor, input);
    throw JudgeError("the reference " + answer.text);
  }
  return answer;
}

void blame_input_if_invalid(const Executor& executor, const UserInput& input) {
  if (const auto fault = validate(executor, stand_in_test(executor.problem), input.text)) {
    throw InputError(input.name + ": not a valid input: " + *fault);
  }
}

}  // namespace gavel
