#include "runner/cli/solve.hpp"

#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"

namespace gavel::cli {
namespace {

ExitCode run_solve(const Invocation& invocation) {
  Problem problem = open_problem(invocation.operands[0], invocation);
  require_batch(problem, "solve");
  if (invocation.has("time-limit")) problem.limits.tool_time = *problem.limits.time;
  const std::string operand = invocation.operands.size() > 1 ? invocation.operands[1] : "-";
  if (operand == "-" && isatty(STDIN_FILENO) != 0) log_note("type the input, and end it with Ctrl-D");
  const std::string input = read_input_operand(operand);

  Engine engine(invocation, {&problem, 1}, 1);
  const ReferenceAnswer solved = solve_operand(engine, problem, operand, input);
  if (solved.kind == ReferenceAnswer::Kind::no_answer) {
    log_note(operand_name(operand) + ": " + solved.text);
    return kFinding;
  }
  std::cout << solved.text;
  return kDone;
}

}  // namespace

void require_batch(const Problem& problem, const std::string& command) {
  if (!problem.interactor && problem.passes == 1) return;
  throw InputError(problem.name + " is " + (problem.interactor ? "an interactive" : "a multi-pass") +
                   " problem, which gavel " + command + " does not support: use gavel grade");
}

void blame_input_if_invalid(Engine& engine, const Problem& problem, const std::string& operand,
                            std::string_view input) {
  if (const auto fault = validate(engine.sandbox.box(), engine.tools, problem, stand_in_test(problem), input)) {
    throw InputError(operand_name(operand) + ": not a valid input: " + *fault);
  }
}

ReferenceAnswer solve_operand(Engine& engine, const Problem& problem, const std::string& operand,
                              std::string_view input) {
  ReferenceAnswer solved = solve(engine.sandbox.box(), engine.tools, problem, stand_in_test(problem), input);
  if (solved.kind == ReferenceAnswer::Kind::bad_input) throw InputError(operand_name(operand) + ": " + solved.text);
  if (solved.kind == ReferenceAnswer::Kind::failure) {
    // A reference that can report a malformed input has already accepted this one.
    if (!problem.workshop.reference_bad_input_exit) blame_input_if_invalid(engine, problem, operand, input);
    throw JudgeError("the reference " + solved.text);
  }
  return solved;
}

Subcommand solve_command() {
  return {.name = "solve",
          .operands = "PROBLEM [INPUT]",
          .fewest_operands = 1,
          .most_operands = 2,
          .summary = "print the reference solution's answer to an input",
          .description =
              "Prints the reference solution's answer to INPUT, or to stdin. Exits with 1 if the reference\n"
              "proves that there is none.",
          .examples = {"gavel solve pusher level.in", "gavel gen sokoban --seed 1 | gavel solve sokoban"},
          .options = Options{{"time-limit", "SECONDS", "CPU time for the reference (default: 60)"}} + engine_options(),
          .run = run_solve};
}

}  // namespace gavel::cli
