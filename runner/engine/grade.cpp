#include "runner/engine/grade.hpp"

#include <algorithm>

#include "runner/author/small/small_failures.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/classroom/course/checklist.hpp"
#include "runner/engine/course.hpp"
#include "runner/engine/one_program.hpp"
#include "runner/engine/problem_faults.hpp"
#include "runner/engine/secrets.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/engine/summary.hpp"
#include "runner/formats/plan.hpp"
#include "runner/report/gradebook.hpp"
#include "runner/report/program_screen.hpp"

namespace gavel {
namespace {

void require_gradable(const Assignment& assignment, std::size_t index) {
  const Problem& problem = assignment.problems[index];
  if (assignment.grading[index].only_test.empty()) {
    require_built(problem);
    require_tests(problem);
  }
  if (const CourseProblem& stated = assignment.course.problems[index]; stated.submissions.empty())
    throw InputError(stated.where + ": nothing says where the submissions for " + stated.name +
                     " are; add 'submissions'");
}

Assignment open_for_grading(const GradeRequest& request) {
  Assignment assignment = open_assignment(request);
  for (const auto& [option, path] : request.reports) {
    if (request.course && destination_of(path) == destination_of(history_file_of(request.course->path)))
      throw InputError(path.string() + ": --" + option + " would overwrite the course's last marks");
  }
  if (!assignment.grading.front().only_test.empty()) {
    if (request.reports.contains("gradebook")) throw InputError("--test: one test gives no marks for a gradebook");
    assignment.course.path.clear();  // its marks are not compared, and not kept
  }
  for (std::size_t index = 0; index < assignment.problems.size(); ++index) require_gradable(assignment, index);
  require_report_paths(request.reports, assignment.files, assignment.problems);
  return assignment;
}

// What was handed in: as it was found, or matched with a course's people.
struct HandedIn {
  HandedIn(const Assignment& assignment, const ReportPaths& reports, const Languages& languages)
      : file(assignment.course) {
    if (assignment.has_marks) {
      course.emplace(file, assignment.problems, languages, assignment.encoding());
    } else {
      found = collect(file.problems[0].submissions, assignment.problems, languages, assignment.encoding());
    }
    require_reports_fit(reports, assignment.files, intake(), reported());
  }

  const Collected& intake() const { return course ? course->intake() : found; }
  ReportedCourse reported() const { return {file, course ? &course->enrolment() : nullptr}; }

  const CourseFile& file;
  Collected found;
  std::optional<CourseRun> course;
};

std::string other_unmatched(const Intake& intake) {
  if (intake.unmatched.size() < 2) return {};
  return "; " + plural(intake.unmatched.size() - 1, "more file") + " cannot be graded either (see --dry-run)";
}

// See Results::own_folders.
std::vector<std::string> folders_of(const std::vector<fs::path>& files) {
  std::set<std::string, std::greater<>> folders;
  for (const fs::path& file : files) {
    const fs::path folder = (file / "").parent_path().parent_path();
    if (folder.has_relative_path()) folders.insert(folder / "");
  }
  return {folders.begin(), folders.end()};
}

// For each problem, whether a model solution has an answer to meet. Those that it makes itself prove nothing.
std::vector<bool> checked_by_models(const Assignment& assignment) {
  std::vector<bool> checked;
  for (const Problem& problem : assignment.problems) {
    const bool makes_all = (problem.info.format == "plain" || problem.task.is<Suite>()) &&
                           problem.authoring.pending.size() == problem.task.tests.size();
    checked.push_back(!assignment.grading[checked.size()].solution.empty() && !makes_all);
  }
  return checked;
}

GradeOptions options_for(const GradeRequest& request, const Assignment& assignment, const Intake& intake) {
  const bool has_pages = shows_evidence(request.reports);
  const bool sanitizes = std::ranges::any_of(assignment.grading, &GradingOverrides::sanitize);
  const auto is_interactive = [](const Problem& problem) { return problem.task.is<Interactive>(); };
  return {.all_tests = std::ranges::any_of(assignment.grading, &GradingOverrides::all_tests),
          // The terminal shows the exchange with an interactor.
          .evidence = has_pages || std::ranges::any_of(assignment.problems, is_interactive),
          .rejudge = request.rejudge,
          .explain = request.explain.value_or(intake.submissions.size() == 1 || has_pages || sanitizes)};
}

// Gradescope may show a student what its autograder prints.
bool suits_screen(const GradeRequest& request, const Assignment& assignment, const Intake& intake) {
  return intake.submissions.size() == 1 && assignment.problems.size() == 1 && intake.missing.empty() &&
         !assignment.has_marks && !request.reports.contains("gradescope");
}

// The class shares this work, so it is done here even if a cluster has graded.
void find_small_failures(const Runtime& runtime, const Assignment& assignment, std::span<const ReadyProblem> problems,
                         const GradeOptions& options, Results& results) {
  std::vector<const Problem*> searched;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const GradingOverrides& grading = assignment.grading[index];
    if (grading.small_inputs && grading.only_test.empty() &&
        may_find_small_failures(*problems[index], results.submissions))
      searched.push_back(&*problems[index]);
  }
  if (searched.empty()) return;
  ResultStore store(cache_folder());
  GradingContext context(runtime.tools, options, store, runtime.sandbox);
  for (const Problem* problem : searched) add_small_failures(runtime, context, *problem, results.submissions);
}

}  // namespace

GradeResult grade(const GradeRequest& request, Observer& observer, ProgramScreen* screen) {
  const Assignment assignment = open_for_grading(request);
  const Engine engine(request.engine, assignment.problems, assignment.files, observer);
  const Languages& languages = engine.runtime().languages();
  HandedIn handed(assignment, request.reports, languages);
  const Intake& intake = handed.intake();
  require_submissions(intake, assignment.course.problems[0].submissions[0], other_unmatched(intake));

  const auto client = request.cluster ? std::make_unique<cluster::Client>(*request.cluster) : nullptr;
  const std::vector<bool> checked = checked_by_models(assignment);
  const std::vector<ReadyProblem> problems = prepare_all(engine, assignment);
  if (!suits_screen(request, assignment, intake)) screen = nullptr;
  for (const ReadyProblem& problem : problems) {
    if (screen == nullptr || !names_only_program(request) || is_verbose()) log_reading(*problem);
  }
  GradeOptions options = options_for(request, assignment, intake);
  options.evidence |= screen != nullptr;
  const Results models = grade_models(engine, assignment, problems, options, client.get());
  if (screen != nullptr) screen->start(*problems[0], intake.submissions[0]);
  GradeResult graded{grade_submissions(engine, problems, intake, options, client.get(), screen)};
  Results& results = graded.results;
  doubt_harnesses(results, models, problems, assignment.has_marks, languages);
  keep_secrets(results, problems, languages);
  list_copies(results, problems, languages);
  results.own_folders = folders_of(assignment.files);
  if (screen != nullptr) screen->finish(results);
  if (shows_small_inputs(request.reports) || (screen != nullptr && options.explain))
    find_small_failures(engine.runtime(), assignment, problems, options, results);
  if (screen != nullptr) screen->show_small_failure(results.submissions.at(0));
  ReportedCourse reported = handed.reported();
  if (handed.course) {
    for (std::size_t index = 0; index < problems.size(); ++index) results.problems[index].is_proven = checked[index];
    handed.course->mark(results, problems);
    if (request.reports.contains("gradebook"))
      reported.gradebooks = fill_gradebooks(assignment.course, *reported.enrolment, results);
    results.checklist = make_checklist(results);
  }

  graded.failure.catch_from([&] {
    write_reports(request.reports, results, reported);
    if (handed.course) handed.course->remember();
    if (client) client->finish();
  });
  if (intake.submissions.size() == 1) prepare_for_next_edit(engine, intake.submissions[0]);
  return graded;
}

DryRun dry_run(const GradeRequest& request) {
  const Assignment assignment = open_for_grading(request);
  const Languages languages = Languages::standard(request.engine.languages);
  const HandedIn handed(assignment, request.reports, languages);
  for (std::size_t index = 0; index < assignment.problems.size(); ++index) {
    Problem problem = assignment.problems[index];
    apply_grading_overrides(problem, assignment.grading[index]);
    log_reading(problem);
  }
  const Collected& found = handed.intake();
  return {found, found.layouts, found.junk,
          handed.course ? handed.course->enrolment().warnings() : std::vector<std::string>()};
}

}  // namespace gavel
