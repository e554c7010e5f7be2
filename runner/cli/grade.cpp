#include "runner/engine/grade.hpp"

#include <algorithm>

#include "runner/cli/cluster_options.hpp"
#include "runner/cli/dry_run.hpp"
#include "runner/cli/grading.hpp"
#include "runner/cli/reports.hpp"
#include "runner/engine/course.hpp"
#include "runner/engine/describe.hpp"
#include "runner/problem/plan.hpp"

namespace gavel::cli {
namespace {

void require_submissions(const Invocation& invocation, const Intake& intake) {
  if (!intake.submissions.empty()) return;
  if (intake.unmatched.empty()) throw InputError(invocation.operands[1] + ": holds no files");
  const std::size_t others = intake.unmatched.size() - 1;
  throw InputError(
      intake.unmatched[0].path + ": " + intake.unmatched[0].reason +
      (others == 0 ? "" : "; " + plural(others, "more file") + " cannot be graded either (see --dry-run)"));
}

// What was handed in: as it was found, or matched with a course's people.
struct HandedIn {
  Collected found;
  std::optional<CourseRun> course;

  HandedIn(const Grading& grading, std::span<const Problem> problems, const Languages& languages) {
    const Invocation& invocation = grading.invocation;
    if (grading.has_marks) {
      course.emplace(grading.course, problems, languages, invocation.text("encoding"));
    } else {
      found = collect(grading.course.problems[0].submissions, problems, languages, invocation.text("encoding"));
    }
    require_reports_fit(invocation, intake(), reported(grading));
  }

  const Collected& intake() const { return course ? course->intake() : found; }
  ReportedCourse reported(const Grading& grading) const {
    return {grading.course, course ? &course->enrolment() : nullptr};
  }
};

// It runs no program, so it finds a mistake at once.
std::vector<Problem> adjusted_problems(const Grading& grading) {
  std::vector<Problem> adjusted;
  for (std::size_t index = 0; index < grading.problems.size(); ++index) {
    const Problem& problem = grading.problems[index];
    adjusted.push_back(with_overrides(problem, grading.overrides[index]));
    if (!grading.invocation.has("test")) require_built(problem);
    if (problem.tests.empty() && !grading.invocation.has("test"))
      throw InputError(problem.folder.string() + ": holds no tests (an X.in with its X.ans or X.out)");
    if (const CourseProblem& stated = grading.course.problems[index]; stated.submissions.empty())
      throw InputError(stated.where + ": nothing says where the submissions for " + stated.name +
                       " are; add 'submissions'");
  }
  return adjusted;
}

ExitCode run_dry(const Grading& grading, std::vector<Problem> problems) {
  const Invocation& invocation = grading.invocation;
  const Languages languages = Languages::standard(invocation.text("languages"));
  const HandedIn handed(grading, problems, languages);
  for (std::size_t index = 0; index < problems.size(); ++index) {
    apply_grading_overrides(problems[index], grading.overrides[index]);
    log_reading(problems[index]);
  }
  write_dry_run(invocation, handed.intake());
  if (handed.course) std::ranges::for_each(handed.course->enrolment().warnings(), log_warning);
  for (const Option& option : report_options()) {
    if (option.name != "json" && invocation.has(option.name)) log_warning("--dry-run writes no --" + option.name);
  }
  return handed.intake().submissions.empty() ? kBadInput : kDone;
}

ExitCode exit_code_of(const Invocation& invocation, const Results& results) {
  if (std::ranges::any_of(results.submissions, &SubmissionResult::has_judge_error)) return kJudgeFailed;
  const auto accepted = [](const SubmissionResult& result) { return result.verdict == Verdict::AC; };
  const bool all_accepted = results.missing.empty() && std::ranges::all_of(results.submissions, accepted);
  return invocation.has("require-ac") && !all_accepted ? kFinding : kDone;
}

ExitCode run_grade(const Invocation& typed) {
  if (typed.operands.size() == 1 && !is_course_file(typed.operands[0])) refuse_operand_count(grade_command(), true);
  const std::optional<cluster::Settings> settings = read_cluster(typed);
  Grading grading = read_grading(typed);
  if (typed.has("test")) grading.course.path.clear();  // its marks are not compared, and not kept
  const Invocation& invocation = grading.invocation;
  if (invocation.has("test") && invocation.has("gradebook"))
    throw InputError("--test: one test gives no marks for a gradebook");
  const std::vector<Problem> adjusted = adjusted_problems(grading);
  GradeOptions options{.all_tests = invocation.has("all-tests"), .rejudge = invocation.has("rejudge")};
  const std::optional<bool> explain = read_explain(invocation);
  prepare_reports(invocation, adjusted, options);
  if (invocation.has("dry-run")) return run_dry(grading, adjusted);

  EngineOptions engine_setup = read_engine_options(invocation, job_count(invocation));
  if (settings) std::ranges::copy(settings->server.files(), std::back_inserter(engine_setup.sandbox.hidden));
  const Engine engine(engine_setup, adjusted, grading.overrides[0], status_line());
  HandedIn handed(grading, adjusted, engine.runtime().languages());
  const Collected& intake = handed.intake();
  require_submissions(invocation, intake);
  options.explain = explain.value_or(intake.submissions.size() == 1 || shows_evidence(invocation) ||
                                     std::ranges::any_of(grading.overrides, &Overrides::sanitize));
  const auto client = settings ? std::make_unique<cluster::Client>(*settings) : nullptr;
  std::vector<ReadyProblem> problems;
  problems.reserve(adjusted.size());
  for (std::size_t index = 0; index < adjusted.size(); ++index)
    problems.push_back(prepare(engine, grading.problems[index], grading.overrides[index], kForGrading));
  Results results = grade(engine, problems, intake, options, client.get());
  list_copies(results, problems, grading.starters, engine.runtime().languages());
  if (handed.course) handed.course->mark(results, problems);
  write_reports(invocation, results, handed.reported(grading));
  if (handed.course) handed.course->remember();
  if (client) client->finish();
  return exit_code_of(invocation, results);
}

}  // namespace

Subcommand grade_command() {
  return {.name = "grade",
          .operands = "PROBLEM SUBMISSION...",
          .fewest_operands = 1,
          .most_operands = SIZE_MAX,
          .summary = "run submissions on a problem's tests, and give each a verdict",
          .description =
              "Builds each submission, runs it on the tests in the sandbox, and says why it rejects any.\n"
              "PROBLEM is a built-in's name, a package, or a folder of X.in with X.ans or X.out; for a\n"
              "contest, a folder of those or a comma-separated list. SUBMISSION is a source file, or a\n"
              "folder or archive of them: a Moodle, Canvas, Blackboard, Gradescope, GitHub Classroom or\n"
              "NOIP export, a folder for each contestant, or loose files. A course file, which gavel init\n"
              "writes, takes the place of both, and adds points, deadlines and overrides.",
          .examples = {"gavel grade pusher alice.cpp bob.py", "gavel grade pusher,linkgame,sokoban class.zip --dry-run",
                       "gavel grade pusher,linkgame,sokoban class.zip --csv grades.csv --html report.html",
                       "gavel grade course.yaml", "gavel grade ./tests solution.cpp --time-limit 2 --require-ac",
                       "gavel grade contest/ class.zip --cluster nats://HOST:4222"},
          .options = jobs_option() + problem_options() +
                     Options{{"test", "FILE", "use only this X.in, with the X.ans beside it"},
                             {"rejudge", "", "run every test again; builds are kept"},
                             {"require-ac", "", "exit with 1 unless every submission is accepted, and none is missing"},
                             {"dry-run", "", "show who and what was recognised, and grade nothing"},
                             {"roster", "FILE",
                              "the class: Moodle's grading worksheet, Canvas's gradebook, or names and ids"}} +
                     explain_options() + report_options() + cluster_options() + engine_options(),
          .run = run_grade};
}

}  // namespace gavel::cli
