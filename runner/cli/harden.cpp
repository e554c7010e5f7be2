#include <unistd.h>

#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/harden_report.hpp"
#include "runner/engine/harden.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

ExitCode run_harden(const Invocation& invocation) {
  GradeRequest whole = read_course_or_problem(invocation, invocation.operands[0]);
  whole.submissions.assign(invocation.operands.begin() + 1, invocation.operands.end());
  const std::vector<ProblemRequest> problems = chosen_problems(whole, invocation.text("problem"));
  for (const std::string option : {"reference", "spec", "generator", "validator", "out", "json"}) {
    if (problems.size() > 1 && invocation.has(option))
      throw InputError("--" + option + " is for one problem, and the course has several; choose it with --problem");
  }
  HardenRequest request{.submissions = whole.submissions,
                        .seed = invocation.whole("seed", 0, UINT64_MAX).value_or(1),
                        .out = invocation.text("out"),
                        .json = invocation.text("json"),
                        .engine = whole.engine,
                        .course = whole.course ? std::optional(whole) : std::nullopt};
  if (const auto value = invocation.number("seconds", 0.001, 1e7)) request.time = Seconds(*value);
  request.effort = invocation.number("effort", 0.01, 1000).value_or(1);

  const bool stdout_taken = !request.json.empty() && destination_of(request.json) == "-";
  std::ostream& out = stdout_taken ? std::cerr : std::cout;
  const Style style = Style::of(stdout_taken ? STDERR_FILENO : STDOUT_FILENO);
  bool has_found = false;
  bool has_tried_enough = true;
  for (const ProblemRequest& problem : problems) {
    if (problems.size() > 1)
      out << (&problem == problems.data() ? "" : "\n") << style.bold(printable(problem.name)) << '\n' << std::flush;
    request.problem = problem;
    const Hardened hardened = harden(request, status_line(), [&](std::string_view origin, std::string_view text) {
      out << draft_block(origin, text, style) << std::flush;
    });
    write_hardening(out, *hardened.problem, hardened.found, style);
    if (!request.json.empty())
      write_report(request.json,
                   [&](std::ostream& file) { write_hardening_json(file, *hardened.problem, hardened.found); });
    has_found |= hardened.found.found_anything();
    has_tried_enough &= hardened.found.too_little().empty();
  }
  return has_found ? kFinding : has_tried_enough ? kDone : kJudgeFailed;
}

}  // namespace

Subcommand harden_command() {
  return {
      .name = "harden",
      .operands = "PROBLEM [SUBMISSION...]",
      .fewest_operands = 1,
      .most_operands = SIZE_MAX,
      .summary = "find wrong programs that the tests accept, and tests that catch them",
      .description =
          "Runs the accepted submissions, the package's wrong programs and mutants of the reference on\n"
          "generated inputs, and looks for bounds that no test reaches. Then it picks new tests, and says\n"
          "who would lose which points. Exits with 1 if it found anything. It changes no test or grade.\n"
          "A course file gives the problems, their solutions and the submissions.",
      .examples = {"gavel harden ./tests class.zip --reference right.c --spec 'a, b, c: -1e9..1e9' --out more",
                   "gavel harden ./my_problem --out my_problem/data/secret", "gavel harden course.yaml"},
      .options = course_problem_option() + spec_option() +
                 Options{{"reference", "PROGRAM", "a solution that is known to be right (default: the problem's)"},
                         {"generator", "PROGRAM", "prints an input; arguments may follow, with {seed} and {size}"},
                         {"validator", "PROGRAM", "exits with 0 or 42 for a valid input"},
                         {"effort", "N", "try N times as many mutants and inputs (default: 1)"},
                         {"seconds", "N", "cut the search short after this long"},
                         {"seed", "N", "the first input's seed (default: 1)"},
                         {"out", "DIR", "write the new tests there; in the problem's own package, each to its group"},
                         {"json", "FILE", "write the findings as JSON"}} +
                 problem_options({"encoding", "per-test-score", "sanitize"}) + jobs_option() + limit_options() +
                 comparison_options() + engine_options(),
      .run = run_harden};
}

}  // namespace gavel::cli
