#include "runner/export/export.hpp"

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/grading.hpp"
#include "runner/problem/description.hpp"

namespace gavel::cli {
namespace {

ExitCode run_export_samples(const Invocation& invocation) {
  if (invocation.has("format")) throw InputError("give --samples or --format, not both");
  Invocation asked = invocation;
  asked.operands.pop_back();
  const Grading grading = read_grading(asked);
  const Engine engine(read_engine_options(invocation, job_count(invocation)), grading.problems, {}, status_line());
  std::vector<ReadyProblem> ready;
  std::vector<const Problem*> problems;
  problems.reserve(grading.problems.size());
  for (std::size_t index = 0; index < grading.problems.size(); ++index)
    problems.push_back(
        &*ready.emplace_back(prepare(engine, grading.problems[index], grading.overrides[index], kForGrading)));
  export_samples(problems, grading.starters, invocation.operands[1]);
  log_note("wrote the visible tests to " + invocation.operands[1]);
  return kDone;
}

ExitCode run_export(const Invocation& invocation) {
  if (invocation.has("samples")) return run_export_samples(invocation);
  const std::map<std::string, Format> formats{
      {"2025-09", Format::kattis}, {"legacy", Format::legacy}, {"plain", Format::plain}};
  const std::string name = invocation.has("format") ? invocation.text("format") : "2025-09";
  if (!formats.contains(name)) throw InputError("--format takes 2025-09, legacy or plain, not '" + name + "'");
  const std::vector<Problem> problems = open_problems(invocation.operands[0]);
  if (problems.size() > 1) throw InputError(invocation.operands[0] + ": holds several problems; name one of them");
  const Problem& problem = problems.front();
  if (problem.tests.empty()) throw InputError(problem.origin.string() + ": holds no tests");

  Overrides overrides;
  if (invocation.has("spec")) overrides.description = description_from(invocation.text("spec"));
  const Engine engine(read_engine_options(invocation, job_count(invocation)), problems, overrides, status_line());
  export_problem(engine.runtime(), *prepare(engine, problem, overrides), formats.at(name), invocation.operands[1]);
  log_note("wrote " + problem.name + " to " + invocation.operands[1] + ", in the " + name + " format");
  return kDone;
}

}  // namespace

Subcommand export_command() {
  return {
      .name = "export",
      .operands = "PROBLEM DEST",
      .fewest_operands = 2,
      .most_operands = 2,
      .summary = "write a problem out for another judge",
      .description =
          "Writes the problem to DEST, a new folder or .zip file: as a self-contained Kattis package, or as\n"
          "numbered .in and .out files with a checker.cpp in the testlib convention, for judges like Hydro.\n"
          "With --samples it writes a kit for students, and PROBLEM may be a course file.",
      .examples = {"gavel export pusher out/pusher --format legacy", "gavel export sokoban sokoban-data --format plain",
                   "gavel export course.yaml kit.zip --samples"},
      .options = Options{{"format", "NAME", "2025-09 (the default), legacy or plain", {"2025-09", "legacy", "plain"}},
                         {"samples", "", "write only the visible tests, with what it takes to try a program on them"}} +
                 spec_option() + jobs_option() + engine_options(),
      .run = run_export};
}

}  // namespace gavel::cli
