#include "runner/engine/grade.hpp"

#include <algorithm>

#include "runner/cli/cluster_options.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/dry_run.hpp"
#include "runner/cli/reports.hpp"
#include "runner/engine/describe.hpp"

namespace gavel::cli {
namespace {

Options class_options() {
  return {{"dry-run", "", "show who and what was recognised, and grade nothing"},
          {"encoding", "NAME", "of sources, data and file names that are not Unicode (default: GB18030)"},
          {"file-io", "", "programs read PROBLEM.in and write PROBLEM.out, as in NOIP"},
          {"input-file", "NAME", "programs read this file; {problem} in it is the problem's name"},
          {"output-file", "NAME", "programs write this file"},
          {"files-or-stdio", "", "programs may use the files or stdin and stdout, as they like"},
          {"per-test-score", "", "give a pass-fail problem the share of its tests that passed"}};
}

Collected collect_operands(const Invocation& invocation, std::span<const Problem> problems,
                           const Languages& languages) {
  const std::string encoding = invocation.has("encoding") ? invocation.text("encoding") : Submission().encoding;
  Collected intake =
      collect({invocation.operands.begin() + 1, invocation.operands.end()}, problems, languages, encoding);
  require_reports_spare(invocation, intake.submissions);
  return intake;
}

void require_submissions(const Invocation& invocation, const Intake& intake) {
  if (!intake.submissions.empty()) return;
  if (intake.unmatched.empty()) throw InputError(invocation.operands[1] + ": holds no files");
  const std::size_t others = intake.unmatched.size() - 1;
  throw InputError(
      intake.unmatched[0].path + ": " + intake.unmatched[0].reason +
      (others == 0 ? "" : "; " + plural(others, "more file") + " cannot be graded either (see --dry-run)"));
}

ExitCode run_dry(const Invocation& invocation, std::span<const Problem> problems, const Overrides& overrides) {
  const Collected intake = collect_operands(invocation, problems, Languages::standard(invocation.text("languages")));
  for (Problem problem : problems) {
    apply_grading_overrides(problem, overrides);
    log_reading(problem);
  }
  write_dry_run(invocation, intake);
  for (const Option& option : report_options()) {
    if (option.name != "json" && invocation.has(option.name)) log_warning("--dry-run writes no --" + option.name);
  }
  return intake.submissions.empty() ? kBadInput : kDone;
}

ExitCode run_grade(const Invocation& invocation) {
  const std::optional<cluster::Settings> settings = read_cluster(invocation);
  const std::vector<Problem> loaded = open_problems(invocation.operands[0], invocation.text("format"));
  const Overrides overrides = read_overrides(invocation);
  std::vector<Problem> adjusted;
  for (const Problem& problem : loaded) {
    adjusted.push_back(with_overrides(problem, overrides));
    if (problem.tests.empty() && overrides.only_test.empty()) {
      throw InputError(problem.folder.string() + ": holds no tests (an X.in with its X.ans or X.out)");
    }
  }
  GradeOptions options{.all_tests = invocation.has("all-tests"), .rejudge = invocation.has("rejudge")};
  const std::optional<bool> explain = read_explain(invocation);
  prepare_reports(invocation, adjusted, options);
  if (invocation.has("dry-run")) return run_dry(invocation, adjusted, overrides);

  EngineOptions engine_setup = read_engine_options(invocation, job_count(invocation));
  if (settings) std::ranges::copy(settings->server.files(), std::back_inserter(engine_setup.sandbox.hidden));
  const Engine engine(engine_setup, loaded, overrides, status_line());
  const Collected intake = collect_operands(invocation, loaded, engine.runtime().languages());
  require_submissions(invocation, intake);
  options.explain = explain.value_or(intake.submissions.size() == 1 || invocation.has("html") ||
                                     invocation.has("feedback") || overrides.sanitize);
  const auto client = settings ? std::make_unique<cluster::Client>(*settings) : nullptr;
  std::vector<ReadyProblem> problems;
  problems.reserve(loaded.size());
  for (const Problem& problem : loaded) problems.push_back(prepare(engine, problem, overrides, kForGrading));
  const Results results = grade(engine, problems, intake, options, client.get());
  write_reports(invocation, results);
  if (client) client->finish();

  if (std::ranges::any_of(results.submissions, &SubmissionResult::has_judge_error)) return kJudgeFailed;
  const auto accepted = [](const SubmissionResult& result) { return result.verdict == Verdict::AC; };
  const bool all_accepted = results.missing.empty() && std::ranges::all_of(results.submissions, accepted);
  return invocation.has("require-ac") && !all_accepted ? kFinding : kDone;
}

}  // namespace

Subcommand grade_command() {
  return {
      .name = "grade",
      .operands = "PROBLEM SUBMISSION...",
      .fewest_operands = 2,
      .most_operands = SIZE_MAX,
      .summary = "run submissions on a problem's tests, and give each a verdict",
      .description =
          "Builds each submission, runs it on the tests in the sandbox, and says why it rejects any.\n"
          "PROBLEM is a built-in's name, a package, or a folder of X.in with X.ans or X.out; for a\n"
          "contest, a folder of those or a comma-separated list. SUBMISSION is a source file, or a\n"
          "folder or archive of them: a Moodle, Canvas, GitHub Classroom or NOIP export, a folder\n"
          "for each contestant, or loose files.",
      .examples = {"gavel grade pusher alice.cpp bob.py", "gavel grade pusher,linkgame,sokoban class.zip --dry-run",
                   "gavel grade pusher,linkgame,sokoban class.zip --csv grades.csv --html report.html",
                   "gavel grade ./tests solution.cpp --time-limit 2 --require-ac",
                   "gavel grade contest/ class.zip --cluster nats://HOST:4222"},
      .options = jobs_option() + limit_options() + comparison_options() +
                 Options{{"all-tests", "", "go on after a submission's first failing test"},
                         {"test", "FILE", "use only this X.in, with the X.ans beside it"},
                         {"rejudge", "", "run every test again; builds are kept"},
                         {"require-ac", "", "exit with 1 unless every submission is accepted, and none is missing"}} +
                 explain_options() + sanitize_option() + class_options() + report_options() + cluster_options() +
                 engine_options(),
      .run = run_grade};
}

}  // namespace gavel::cli
