#include <fmt/format.h>

#include <iostream>

#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/build.hpp"

namespace gavel::cli {
namespace {

void show_changes(const Problem& problem, const DataChanges& changes) {
  for (const auto& [what, names] : {std::pair("made", &changes.made), std::pair("remade", &changes.remade),
                                    std::pair("removed", &changes.removed)}) {
    for (const std::string& name : *names) std::cout << fmt::format("  {:8}{}\n", what, printable(name));
  }
  for (const std::string& name : changes.hand_made) {
    log_warning(name + ": kept, as it was made or changed by hand; delete it to get the one that the plan makes");
  }
  if (problem.authoring.reference && !(changes.made.empty() && changes.remade.empty()))
    log_note("the reference is " + problem.authoring.reference->path.lexically_proximate(problem.info.folder).string());
  std::cout << fmt::format("{}: {} made, {} remade, {} removed, {} up to date\n", printable(problem.task.name),
                           changes.made.size(), changes.remade.size(), changes.removed.size(), changes.unchanged);
}

ExitCode run_build(const Invocation& invocation) {
  build({invocation.operands[0], read_engine_options(invocation)}, status_line(), show_changes);
  return kDone;
}

}  // namespace

Subcommand build_command() {
  return {.name = "build",
          .operands = "PROBLEM",
          .fewest_operands = 1,
          .most_operands = 1,
          .summary = "make a problem's tests from its plan",
          .description =
              "Makes the tests that generators/tests.txt or BAPCtools' generators.yaml lists, and validates\n"
              "them. It redoes only what has changed, and never overwrites a test that was made by hand.",
          .examples = {"gavel build ./my_problem"},
          .options = jobs_option() + engine_options(),
          .run = run_build};
}

}  // namespace gavel::cli
