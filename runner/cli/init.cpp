#include <iostream>

#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/init.hpp"

namespace gavel::cli {
namespace {

ExitCode run_init(const Invocation& invocation) {
  InitRequest request{.problems = invocation.operands[0],
                      .submissions = {invocation.operands.begin() + 1, invocation.operands.end()},
                      .roster = invocation.text("roster"),
                      .solution = invocation.text("solution")};
  if (invocation.has("out")) request.file = invocation.text("out");
  const NewCourse made = init_course(request);
  const std::string name = printable(request.file.native());
  if (name == "-") {
    std::cout << made.text;
    return kDone;
  }
  std::cout << "Wrote " << name << ". Set the points and the deadline there, and run: gavel grade " << name << '\n';
  if (!made.unsolved.empty())
    std::cout << "Name your own solution to " << printable(join(made.unsolved, ", "))
              << " there too, so that a fault in the tests cannot cost marks.\n";
  if (made.offers_columns) std::cout << "It lists the gradebook's columns: choose the one for these marks.\n";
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
                      {"solution", "PROGRAM",
                       "a model solution (default: a file such as solution.py, here or with the tests)"},
                      {"out", "FILE", "where to write it (default: course.yaml)"}},
          .run = run_init};
}

}  // namespace gavel::cli
