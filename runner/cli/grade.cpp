#include "runner/grading/schedule.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/class_options.hpp"
#include "runner/cli/cluster_options.hpp"
#include "runner/cli/dry_run.hpp"
#include "runner/cli/engine.hpp"
#include "runner/cli/reports.hpp"
#include "runner/execute/reference.hpp"
#include "runner/explain/hints.hpp"
#include "runner/problem/windows_text.hpp"

namespace gavel::cli {
namespace {

// Makes the problem one of a single test, given by its input file.
void keep_one_test(Problem& problem, const fs::path& input) {
  TestCase test = stand_in_test(problem);
  test.name = input.stem();
  test.input = input;
  test.answer = fs::path(input).replace_extension(".ans");
  const fs::path other_name = fs::path(input).replace_extension(".out");
  if (!is_file(test.answer) && is_file(other_name)) test.answer = other_name;
  problem.tests = {test};
  make_pass_fail(problem);
  convert_windows_data(problem);
}

ExitCode run_grade(const Invocation& invocation) {
  const std::optional<cluster::Settings> settings = read_cluster(invocation);
  std::vector<Problem> problems = open_problems(invocation.operands[0], invocation);
  for (const Problem& problem : problems) {
    if (problem.tests.empty() && !invocation.has("test")) {
      throw InputError(problem.folder.string() + ": holds no tests (an X.in with its X.ans or X.out)");
    }
  }
  ResultStore store(cache_folder());
  GradeOptions options{.all_tests = invocation.has("all-tests"), .store = &store, .rejudge = invocation.has("rejudge")};
  prepare_reports(invocation, problems, options);

  if (invocation.has("dry-run")) {
    const Collected intake = collect_operands(invocation, problems, Languages::standard(invocation.text("languages")));
    require_reports_spare(invocation, intake.submissions);
    write_dry_run(invocation, intake);
    for (const Option& option : report_options()) {
      if (option.name != "json" && invocation.has(option.name)) log_warning("--dry-run writes no --" + option.name);
    }
    return intake.submissions.empty() ? kBadInput : kDone;
  }

  std::vector<fs::path> hidden = settings ? settings->server.files() : std::vector<fs::path>();
  hidden.emplace_back(invocation.text("test"));
  Engine engine(invocation, problems, job_count(invocation), hidden);
  Collected intake = collect_operands(invocation, problems, engine.builder.languages());
  require_submissions(invocation, intake);
  require_reports_spare(invocation, intake.submissions);
  std::optional<cluster::Client> client;
  if (settings) client.emplace(*settings);
  for (Problem& problem : problems) {
    engine.complete(problem);
    if (invocation.has("test")) keep_one_test(problem, invocation.text("test"));
    apply_class_options(problem, invocation);
  }
  Results results = client ? client->grade(engine.sandbox, engine.tools, problems, intake.submissions, options)
                           : grade(engine.sandbox, engine.tools, problems, intake.submissions, options);
  results.unmatched = std::move(intake.unmatched);
  results.missing = std::move(intake.missing);
  add_hints(results, problems, engine.builder.languages());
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
                 class_options() + report_options() + cluster_options() + engine_options(),
      .run = run_grade};
}

}  // namespace gavel::cli
