#include <iostream>

#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/describe.hpp"
#include "runner/model/description.hpp"

namespace gavel::cli {
namespace {

ExitCode run_describe(const Invocation& invocation) {
  const Described draft =
      describe({invocation.operands[0], invocation.text("format"), read_engine_options(invocation)}, status_line());
  std::cout << draft.source;
  log_note("a guess from " + plural(draft.tests, "test") + ": compare it with the statement, and save it as " +
           kSpecName);
  return kDone;
}

}  // namespace

Subcommand describe_command() {
  return {.name = "describe",
          .operands = "PROBLEM",
          .fewest_operands = 1,
          .most_operands = 1,
          .summary = "draft a description of the input from a problem's tests",
          .description =
              "Prints a description that all the problem's tests fit, within the ranges that they show.\n"
              "Saved as input.spec beside the tests, it is the problem's generator, validator and shrinker.",
          .examples = {"gavel describe ./tests > tests/input.spec"},
          .options = problem_options({"format"}) + jobs_option() + engine_options(),
          .run = run_describe};
}

}  // namespace gavel::cli
