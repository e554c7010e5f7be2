#include "runner/engine/harden.hpp"

#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/destination.hpp"
#include "runner/cli/harden_report.hpp"
#include "runner/engine/grade.hpp"
#include "runner/problem/description.hpp"
#include "runner/report/counterexample.hpp"
#include "runner/report/earlier.hpp"
#include "runner/report/output_file.hpp"

namespace gavel::cli {
namespace {

Intake submissions_to_harden(const Invocation& invocation, const Problem& problem, const Languages& languages,
                             Collected& collected) {
  if (invocation.operands.size() == 1) return {};
  collected = collect({invocation.operands.begin() + 1, invocation.operands.end()}, {&problem, 1}, languages,
                      invocation.text("encoding"));
  if (collected.submissions.empty()) {
    throw InputError(collected.unmatched.empty() ? invocation.operands[1] + ": holds no files"
                                                 : collected.unmatched[0].path + ": " + collected.unmatched[0].reason);
  }
  if (!collected.unmatched.empty())
    log_note(plural(collected.unmatched.size(), "file") + " cannot be graded; gavel grade --dry-run says why");
  if (invocation.has("json")) require_no_submission(invocation, "json", collected.submissions);
  return collected;
}

ExitCode run_harden(const Invocation& invocation) {
  const Problem loaded = open_problem(invocation.operands[0], invocation.text("format"));
  Overrides overrides = read_overrides(invocation);
  overrides.sorts_into_groups = true;
  HardenOptions options{.seed = invocation.whole("seed", 0, UINT64_MAX).value_or(1),
                        .out = invocation.text("out"),
                        .sanitize = std::exchange(overrides.sanitize, false),
                        .keeps_comparison = sets_comparison(overrides)};
  if (const auto value = invocation.number("seconds", 0.001, 1e7)) options.time = Seconds(*value);
  const Problem adjusted = with_overrides(loaded, overrides);
  require_harden_possible(adjusted, options);
  if (invocation.has("json")) require_destination(invocation, "json", {&adjusted, 1}, is_hardening_json);
  const bool stdout_taken = invocation.has("json") && destination_of(invocation.text("json")) == "-";
  std::ostream& out = stdout_taken ? std::cerr : std::cout;
  const Style style = Style::of(stdout_taken ? STDERR_FILENO : STDOUT_FILENO);

  const Engine engine(read_engine_options(invocation, job_count(invocation)), {&loaded, 1}, overrides, status_line());
  Collected collected;
  const Intake intake = submissions_to_harden(invocation, loaded, engine.runtime().languages(), collected);
  ReadyProblem problem = prepare(engine, loaded, overrides, kForGrading);
  if (problem->generators.empty()) {
    overrides.description = draft_description(*problem);
    if (!overrides.description)
      throw InputError(loaded.origin.string() + ": has no generator; describe the input with --spec");
    out << text_block("The input's form, as a guess from the tests", overrides.description->source, style)
        << std::flush;
    overrides.time_limit = overrides.time_limit ? overrides.time_limit
                           : loaded.limits.time ? std::nullopt
                                                : problem->limits.time;
    problem = prepare(engine, loaded, overrides, kForGrading);
  }
  const Hardening found = harden(engine, problem, intake, options);
  write_hardening(out, *problem, found, style);
  if (invocation.has("json"))
    write_report(invocation.text("json"), [&](std::ostream& file) { write_hardening_json(file, *problem, found); });
  return found.found_anything() ? kFinding : kDone;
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
          "Runs the accepted submissions, and mutants of the reference, on generated inputs. Also looks\n"
          "for bounds that no test reaches, and for slow inputs. Then it picks a few new tests, and says\n"
          "who would lose which points. Exits with 1 if it found anything. It changes no test or grade.",
      .examples = {"gavel harden ./tests class.zip --reference right.c --spec 'a, b, c: -1e9..1e9' --out more",
                   "gavel harden ./my_problem --out my_problem/data/secret"},
      .options = spec_option() +
                 Options{{"reference", "PROGRAM", "a solution that is known to be right (default: the problem's)"},
                         {"generator", "PROGRAM", "prints an input; arguments may follow, with {seed} and {size}"},
                         {"validator", "PROGRAM", "exits with 0 or 42 for a valid input"},
                         {"seconds", "N", "how long to search (default: until nothing new comes, at most 60)"},
                         {"seed", "N", "the first input's seed (default: 1)"},
                         {"out", "DIR", "write the new tests there; in the problem's own package, each to its group"},
                         {"json", "FILE", "write the findings as JSON"},
                         {"encoding", "NAME",
                          "of sources, data and file names that are not Unicode (default: detected); or none"},
                         {"per-test-score", "", "give a pass-fail problem the share of its tests that passed"}} +
                 sanitize_option() + jobs_option() + limit_options() + comparison_options() + engine_options(),
      .run = run_harden};
}

}  // namespace gavel::cli
