#include "runner/engine/assignment.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/engine/one_program.hpp"
#include "runner/engine/suites.hpp"

namespace gavel {
namespace {

void add_problem(Assignment& assignment, Problem problem, ProblemRequest request, const GradeRequest& whole) {
  const Task& task = problem.task;
  CourseProblem& stated = assignment.course.problems[assignment.problems.size()];
  if (!request.grading.only_test.empty() && task.is<Suite>())
    throw InputError("--test: " + task.name + " is a unit-test problem, which takes no input file");
  request.overrides.solutions = whole.submissions;
  suit_own_tests(problem, request, whole);
  apply_overrides(problem, request.overrides);
  if (task.is<Suite>()) open_suite(problem, whole.engine);
  if (task.is<Suite>() && !task.as<Suite>()->fault.empty()) request.grading.test_rules.clear();
  if (assignment.has_marks && (task.scoring.lower_is_better || (stated.points && !task.scoring.max_score))) {
    throw InputError(task.name + " has no score that can be made a mark, as " +
                     (task.scoring.lower_is_better ? "a lower one is better" : "it has no greatest"));
  }
  if (!request.grading.only_test.empty() && task.is<OutputOnly>())
    throw InputError("--test: " + task.name + " is an output-only problem; gavel check judges one output");
  if (!stated.points && !task.scoring.is_scored) stated.points = listed_points(task, stated.tests);
  request.grading.points = stated.points;
  assignment.problems.push_back(std::move(problem));
  assignment.grading.push_back(std::move(request.grading));
}

std::vector<fs::path> files_read(const GradeRequest& request, const CourseFile& course) {
  std::vector<fs::path> files{course.path, course.teams_file, request.engine.languages};
  const auto add = [&](const std::vector<fs::path>& more) { files.insert(files.end(), more.begin(), more.end()); };
  for (const ProblemRequest& problem : request.problems) add(problem.files());
  for (const CourseProblem& problem : course.problems) {
    add(problem.submissions);
    add(problem.rosters);
  }
  if (request.cluster) add(request.cluster->server.files());
  return files;
}

}  // namespace

std::string Assignment::encoding() const {
  const auto named = std::ranges::find_if(grading, [](const GradingOverrides& one) { return !one.encoding.empty(); });
  return named == grading.end() ? "" : named->encoding;
}

Assignment open_assignment(const GradeRequest& request) {
  Assignment assignment{.course = request.course.value_or(CourseFile()),
                        .has_marks = request.course || !request.roster.empty() || needs_roster(request.reports)};
  for (const ProblemRequest& asked : request.problems) {
    if (request.course) {
      const CourseProblem& stated = assignment.course.problems[assignment.problems.size()];
      at_place(stated.where, [&] { add_problem(assignment, load_course_problem(asked), asked, request); });
      continue;
    }
    for (Problem& problem : load_problems_to_grade(request)) {
      assignment.course.problems.push_back({.name = problem.task.name});
      add_problem(assignment, std::move(problem), asked, request);
    }
  }
  for (CourseProblem& problem : assignment.course.problems) {
    if (!request.submissions.empty()) problem.submissions = request.submissions;
    if (!request.roster.empty()) problem.rosters = {request.roster};
  }
  assignment.files = files_read(request, assignment.course);
  return assignment;
}

std::vector<ReadyProblem> prepare_all(const Engine& engine, const Assignment& assignment) {
  std::vector<ReadyProblem> ready;
  ready.reserve(assignment.problems.size());
  for (std::size_t index = 0; index < assignment.problems.size(); ++index)
    ready.push_back(prepare(engine, assignment.problems[index], for_grading(assignment.grading[index])));
  return ready;
}

}  // namespace gavel
