#include <iostream>

#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/init.hpp"

namespace gavel::cli {
namespace {

ExitCode run_init(const Invocation& invocation) {
  InitRequest request{.problems = invocation.operands[0],
                      .submissions = {invocation.operands.begin() + 1, invocation.operands.end()},
                      .roster = invocation.text("roster")};
  if (invocation.has("out")) request.file = invocation.text("out");
  const std::string text = init_course(request);
  const std::string name = printable(request.file.native());
  std::cout << (name == "-"
                    ? text
                    : "Wrote " + name + ". Set the points and the deadline there, and run: gavel grade " + name + "\n");
  return kDone;
}

}  // namespace

Subcommand init_command() {
  return {.name = "init",
          .operands = "PROBLEM SUBMISSION...",
          .fewest_operands = 2,
          .most_operands = SIZE_MAX,
          .summary = "write a course file, with points, a deadline and a roster",
          .description =
              "Looks at the problems and the submissions, which are given as to gavel grade, and writes a\n"
              "commented course.yaml. Then gavel grade course.yaml gives marks that upload.",
          .examples = {"gavel init sum,twice export.zip", "gavel init problems/ export.zip --roster worksheet.csv"},
          .options = {{"roster", "FILE", "the class (default: a CSV file here that lists most who handed in)"},
                      {"out", "FILE", "where to write it (default: course.yaml)"}},
          .run = run_init};
}

}  // namespace gavel::cli
