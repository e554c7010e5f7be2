#include "runner/engine/course.hpp"

#include <algorithm>

#include "runner/classroom/course/copies.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

// Problems with the same exports are looked for together. In an export of its own, a file needs no problem's name.
Collected collect_course(const CourseFile& course, std::span<const Problem> problems, const Languages& languages,
                         const std::string& encoding, Enrolment& enrolment) {
  std::vector<std::pair<std::vector<std::string>, std::vector<fs::path>>> parts;
  std::set<fs::path> seen;
  for (const CourseProblem& problem : course.problems) {
    for (const fs::path& path : problem.submissions) {
      if (!seen.insert(path).second) continue;
      std::vector<std::string> names;
      for (const CourseProblem& other : course.problems) {
        if (std::ranges::count(other.submissions, path) > 0) names.push_back(other.name);
      }
      if (parts.empty() || parts.back().first != names) parts.push_back({names, {}});
      parts.back().second.push_back(path);
    }
  }
  for (const auto& [names, paths] : parts) {
    std::vector<Problem> own;
    for (const std::string& name : names)
      own.push_back(*std::ranges::find(problems, name, [](const Problem& one) { return one.task.name; }));
    enrolment.add(collect(paths, own, languages, encoding,
                          course.best_attempt ? Attempts::all : Attempts::latest_of_each_export, course.names),
                  names);
  }
  return enrolment.finish();
}

}  // namespace

CourseRun::CourseRun(const CourseFile& course, std::span<const Problem> problems, const Languages& languages,
                     const std::string& encoding)
    : enrolment_(course, encoding),
      intake_(collect_course(course, problems, languages, encoding, enrolment_)),
      marker_(course, enrolment_),
      has_penalty_(std::ranges::any_of(course.problems, [](auto& one) { return one.late.penalty.value > 0; })) {
  if (!course.path.empty()) history_.emplace(course.path);
}

void CourseRun::mark(Results& results, std::span<const ReadyProblem> problems) {
  results.warnings = enrolment_.warnings();
  if (has_penalty_ && intake_.layouts.contains("Canvas"))
    results.warnings.emplace_back(
        "Canvas gives no times, so work that it does not call late is taken to be in time, unless the roster has a "
        "column 'submitted'");
  marker_.mark(results);
  std::vector<const Problem*> graded;
  for (const ReadyProblem& problem : problems) graded.push_back(&*problem);
  if (history_) history_->update(results, graded);
  for (const Mark& mark : results.marks) {
    if (!mark.warning.empty())
      results.warnings.push_back(with_id(mark.contestant, mark.id) + ", " + mark.problem + ": " + mark.warning);
  }
}

void CourseRun::remember() const {
  if (history_) history_->save();
}

void list_copies(Results& results, std::span<const ReadyProblem> problems, const Languages& languages) {
  for (std::size_t index = 0; index < problems.size() && results.submissions.size() > 1; ++index) {
    const Problem& problem = *problems[index];
    if (runner_of(problem.task).takes_outputs) continue;

    const std::vector<SourceFile> given = take_snapshot(problem.authoring.starter)->files;
    std::ranges::move(find_copies(results, problem.task.name, given, languages), std::back_inserter(results.copies));
  }
}

}  // namespace gavel
