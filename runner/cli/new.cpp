#include <iostream>

#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/new_problem.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

ExitCode run_new(const Invocation& invocation) {
  const fs::path folder = invocation.operands[0];
  new_problem(folder);

  // A bare name might be taken for a built-in's.
  const std::string typed = folder.has_parent_path() ? folder.string() : "./" + folder.string();
  std::cout << "Made " << printable(folder.native())
            << ", a problem that asks for the sum of n numbers. To make it yours, edit\n\n"
            << "  generators/input.spec               the input's form and bounds\n"
            << "  submissions/accepted/reference.cpp  the solution that makes the answers\n"
            << "  generators/tests.txt                the tests to make\n"
            << "  data/sample/, statement/            what contestants see\n\nThen run\n\n";
  for (const char* command : {"build", "harden", "verify"})
    std::cout << "  " << pasteable_command({"gavel", command, typed}) << '\n';
  return kDone;
}

}  // namespace

Subcommand new_command() {
  return {.name = "new",
          .operands = "DIR",
          .fewest_operands = 1,
          .most_operands = 1,
          .summary = "lay out a new problem",
          .description =
              "Makes a Kattis package that works as it is, with a description of its input, a reference\n"
              "solution and a plan for its tests.",
          .examples = {"gavel new my_problem"},
          .run = run_new};
}

}  // namespace gavel::cli
