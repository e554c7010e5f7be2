#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/gen.hpp"

namespace gavel::cli {
namespace {

ExitCode run_gen(const Invocation& invocation) {
  if (invocation.operands.empty() && !invocation.has("spec"))
    throw InputError("name a PROBLEM, or describe the input with --spec");
  const std::optional<std::uint64_t> seed = invocation.whole("seed", 0, UINT64_MAX);
  if (!seed) throw InputError("gavel gen needs --seed N: the same seed always gives the same input");
  if (invocation.has("count") && !invocation.has("out"))
    throw InputError("--count needs --out DIR to write the tests to");

  const GenRequest request{
      .problem = read_problem_request(invocation, invocation.operands.empty() ? "" : invocation.operands[0]),
      .seed = *seed,
      .size = invocation.whole("size", 0, INT64_MAX),
      .profile = invocation.text("profile"),
      .out = invocation.text("out"),
      .count = invocation.whole("count", 1, 100'000).value_or(1),
      .engine = read_engine_options(invocation)};
  std::cout << gen(request, status_line());
  if (!request.out.empty()) log_note("wrote " + plural(request.count, "test") + " to " + request.out.string());
  return kDone;
}

}  // namespace

Subcommand gen_command() {
  return {.name = "gen",
          .operands = "[PROBLEM] --seed N",
          .most_operands = 1,
          .summary = "generate an input, or a set of tests",
          .description =
              "Prints one valid input. With --out, writes inputs and answers to a folder that 'gavel grade'\n"
              "takes as a problem; its tests go through all profiles and from the smallest size to the\n"
              "largest, unless those are given. 'gavel list' shows the profiles and sizes.\n"
              "With --spec, it needs no PROBLEM.",
          .examples = {"gavel gen pusher --seed 7 --size 10", "gavel gen sokoban --seed 1 --count 20 --out my_tests",
                       "gavel gen --spec 'n: 1..2e5; a[n]: -1e9..1e9' --seed 1"},
          .options = Options{{"seed", "N", "the same seed gives the same bytes"},
                             {"size", "N", "from the smallest legal input to the limits (default: a fifth of the way)"},
                             {"profile", "NAME", "the kind of input (default: the first)"},
                             {"count", "N", "how many tests to write, with seeds counting up"},
                             {"out", "DIR", "the folder for them"},
                             {"reference", "PROGRAM", "the solution that makes their answers (default: the problem's)"},
                             {"validator", "PROGRAM", "exits with 0 or 42 for a valid input"}} +
                     spec_option() + subtask_option() + jobs_option() + comparison_options() + engine_options(),
          .run = run_gen};
}

}  // namespace gavel::cli
