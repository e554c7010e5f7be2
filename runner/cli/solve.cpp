#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/operands.hpp"

namespace gavel::cli {
namespace {

ExitCode run_solve(const Invocation& invocation) {
  const Problem loaded = open_problem(invocation.operands[0]);
  const Overrides overrides{.tool_time = read_overrides(invocation).time_limit};
  require_one_output(loaded, "solve");
  const std::string operand = invocation.operands.size() > 1 ? invocation.operands[1] : "-";
  if (operand == "-" && isatty(STDIN_FILENO) != 0) log_note("type the input, and end it with Ctrl-D");
  const UserInput input = read_input_operand(operand);

  const Engine engine(read_engine_options(invocation, 1), {&loaded, 1}, overrides, status_line());
  const ReferenceAnswer answer = solve(engine, prepare(engine, loaded, overrides, kOnlyPrograms), input);
  if (answer.kind == ReferenceAnswer::Kind::no_answer) {
    log_note(input.name + ": " + answer.text);
    return kFinding;
  }
  std::cout << answer.text;
  return kDone;
}

}  // namespace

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
