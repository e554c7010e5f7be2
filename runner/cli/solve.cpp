#include <iostream>

#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/solve.hpp"

namespace gavel::cli {
namespace {

ExitCode run_solve(const Invocation& invocation) {
  SolveRequest request{.problem = {invocation.operands[0]}, .engine = read_engine_options(invocation)};
  if (invocation.operands.size() > 1) request.input = invocation.operands[1];
  if (const auto time = invocation.number("time-limit", 0.001, 86400))
    request.problem.overrides.tool_time = Seconds(*time);

  const auto [input_name, answer] = solve(request, status_line());
  if (answer.kind == ReferenceAnswer::Kind::no_answer) {
    log_note(input_name + ": " + answer.text);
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
