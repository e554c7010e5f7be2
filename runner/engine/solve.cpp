#include "runner/engine/solve.hpp"

#include <unistd.h>

#include "runner/base/log.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/judge/execute/foreign_text.hpp"

namespace gavel {

Solved solve(const SolveRequest& request, Observer& observer) {
  const Problem opened = open_problem(request.problem);
  require_one_output(opened, "solve");
  if (request.input == "-" && isatty(STDIN_FILENO) != 0) log_note("type the input, and end it with Ctrl-D");
  const UserInput input = read_user_input(request.input);

  const Engine engine(request.engine.with_at_most(1), {&opened, 1}, {request.problem.source, request.input}, observer);
  const ReadyProblem problem = prepare(engine, opened, kOnlyPrograms);
  return {input.name, answer_to(engine.runtime().executor(*problem), input)};
}

ReferenceAnswer answer_to(const ProblemExecutor& executor, const UserInput& input) {
  ReferenceAnswer answer = ask_reference(executor, stand_in_test(executor.problem), input.text);
  if (answer.kind == ReferenceAnswer::Kind::bad_input) throw InputError(input.name + ": " + answer.text);
  if (answer.kind == ReferenceAnswer::Kind::failure) {
    // A reference that can report a malformed input has already accepted this one.
    if (!executor.problem.authoring.reference.value().bad_input_exit) blame_input_if_invalid(executor, input);
    throw JudgeError("the reference " + answer.text);
  }
  require_sure_reading(*executor.problem.authoring.reference, answer.text, executor.tools.builder().languages());
  return answer;
}

}  // namespace gavel
