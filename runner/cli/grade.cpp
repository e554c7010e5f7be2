#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/cluster_options.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/dry_run.hpp"
#include "runner/engine/grade.hpp"
#include "runner/formats/contest.hpp"
#include "runner/model/description.hpp"
#include "runner/report/program_screen.hpp"
#include "runner/report/terminal.hpp"
#include "runner/report/terminal_course.hpp"

namespace gavel::cli {
namespace {

GradeRequest read_grade_request(const Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.operands;
  const fs::path first = operands[0];
  const bool is_only_program = operands.size() == 1 && !is_course_file(first);
  if (is_only_program && (!first.has_extension() || is_folder(first) || is_problem_archive(first)))
    refuse_operand_count(grade_command(), true);
  GradeRequest request = grade_request_for(operands[0]);
  // A look at one test, or at the intake, must not replace the course's reports.
  if (invocation.has("test") || invocation.has("dry-run")) request.reports.clear();
  read_grade_flags(invocation.values, request);
  read_sandbox_switches(invocation, request.engine.sandbox);
  for (ProblemRequest& problem : request.problems) {
    problem.grading.only_test = invocation.text("test");
    if (invocation.has("spec")) problem.overrides.description = description_from(invocation.text("spec"));
  }
  request.submissions.assign(operands.begin() + (is_only_program ? 0 : 1), operands.end());
  request.roster = invocation.text("roster");
  request.rejudge = invocation.has("rejudge");
  request.cluster = read_cluster(invocation);
  return request;
}

ExitCode show_dry_run(const GradeRequest& request) {
  const DryRun found = dry_run(request);
  write_dry_run(found, request.reports.contains("json") ? request.reports.at("json") : "");
  std::ranges::for_each(found.warnings, log_warning);
  for (const auto& [option, path] : request.reports) {
    if (option != "json") log_warning("--dry-run writes no --" + option);
  }
  return found.intake.submissions.empty() ? kBadInput : kDone;
}

ExitCode exit_code_of(const GradeRequest& request, const Results& results) {
  if (std::ranges::any_of(results.submissions, &SubmissionResult::has_judge_error)) return kJudgeFailed;
  const auto accepted = [](const SubmissionResult& result) { return result.verdict == Verdict::AC; };
  const bool all_accepted = results.missing.empty() && std::ranges::all_of(results.submissions, accepted);
  return request.require_ac && !all_accepted ? kFinding : kDone;
}

ExitCode run_grade(const Invocation& invocation) {
  refuse_both_explain_options(invocation);
  const GradeRequest request = read_grade_request(invocation);
  if (invocation.has("dry-run")) return show_dry_run(request);

  ProgramScreen screen(std::cout, Style::of(STDOUT_FILENO), status_line());
  const GradeResult graded = grade(request, status_line(), takes_stdout(request.reports) ? nullptr : &screen);
  if (takes_stdout(request.reports)) {
    write_checklist(std::cerr, graded.results, Style::of(STDERR_FILENO));
  } else if (!screen.is_started()) {
    write_terminal_report(std::cout, graded.results, Style::of(STDOUT_FILENO));
  }
  std::cout.flush();
  graded.failure.rethrow();
  return exit_code_of(request, graded.results);
}

std::vector<OptionGroup> grade_option_groups() {
  return {
      {"Everyday options",
       {"dry-run", "html", "csv", "feedback", "time-limit", "memory-limit", "compare", "checker", "all-tests",
        "jobs,j"}},
      {"A class",
       {"roster", "gradebook", "moodle-feedback", "gradescope", "per-test-score", "solution", "starter",
        "no-small-inputs"}},
      {"More reports", names_of(report_options())},
      {"This run", {"test", "spec", "rejudge", "require-ac", "explain", "no-explain"}},
      {"Many machines", names_of(cluster_options())},
  };
}

}  // namespace

Subcommand grade_command() {
  return {.name = "grade",
          .operands = "[PROBLEM] SUBMISSION...",
          .fewest_operands = 1,
          .most_operands = SIZE_MAX,
          .summary = "run submissions on a problem's tests, and give each a verdict",
          .description =
              "Builds each submission, runs it on the tests in the sandbox, and says why it rejects any.\n"
              "PROBLEM is a built-in's name, a package, or a folder of X.in with X.ans or X.out; for a\n"
              "contest, a folder of those or a comma-separated list. SUBMISSION is a source file, or a\n"
              "folder or archive of them: a Moodle, Canvas, Blackboard, Gradescope, GitHub Classroom or\n"
              "NOIP export, a folder for each contestant, or loose files. A course file, which gavel init\n"
              "writes, takes the place of both, and adds points, deadlines and overrides.\n"
              "One source file alone is run on the tests that oj, cf-tool, CompetiTest or CPH left beside it.",
          .examples = {"gavel grade pusher alice.cpp bob.py", "gavel grade pusher,linkgame,sokoban class.zip --dry-run",
                       "gavel grade pusher,linkgame,sokoban class.zip --csv grades.csv --html report.html",
                       "gavel grade sol.cpp", "gavel grade course.yaml",
                       "gavel grade ./tests solution.cpp --time-limit 2 --require-ac",
                       "gavel grade contest/ class.zip --cluster nats://HOST:4222"},
          .options = jobs_option() + problem_options() + spec_option() +
                     Options{{"test", "FILE", "use only this X.in, with the X.ans beside it"},
                             {"rejudge", "", "run every test again; builds are kept"},
                             {"require-ac", "", "exit with 1 unless every submission is accepted, and none is missing"},
                             {"dry-run", "", "show who and what was recognised, and grade nothing"},
                             {"roster", "FILE",
                              "the class: Moodle's grading worksheet, Canvas's gradebook, or names and ids"}} +
                     explain_options() + report_options() + cluster_options() + engine_options(),
          .groups = grade_option_groups(),
          .run = run_grade};
}

}  // namespace gavel::cli
