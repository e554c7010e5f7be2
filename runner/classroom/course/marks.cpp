#include "runner/classroom/course/marks.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/classroom/course/lateness.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

// 0.1 + 0.2 is 0.3 in every report.
double tidy(double points) { return std::round(points * 1e9) / 1e9; }

double rounded(double points, const Rounding& rounding) {
  const double steps = std::round(points / rounding.step * 1e6) / 1e6;
  const double whole = rounding.direction == Rounding::Direction::up     ? std::ceil(steps)
                       : rounding.direction == Rounding::Direction::down ? std::floor(steps)
                                                                         : std::round(steps);
  return tidy(whole * rounding.step);
}

void scale(SubmissionResult& result, double factor) {
  const auto apply = [&](double& points) { points = tidy(points * factor); };
  if (result.score) apply(*result.score);
  for (TestResult& test : result.tests) apply(test.score);
  for (GroupResult& group : result.groups) {
    apply(group.score);
    if (group.max_score) apply(*group.max_score);
  }
  for (Loss& loss : result.losses) {
    apply(loss.points);
    apply(loss.max_score);
  }
}

void scale_to_points(Results& results, ProblemSummary& summary, std::optional<double> points) {
  if (!points || !summary.max_score || *summary.max_score <= 0) return;
  for (SubmissionResult& result : results.submissions) {
    if (result.submission.problem == summary.name) scale(result, *points / *summary.max_score);
  }
  summary.max_score = points;
}

void warn_of_unknown_times(Results& results, const CourseProblem& problem) {
  std::size_t unknown = 0;
  std::size_t flagged = 0;
  for (const Mark& mark : results.marks) {
    if (!problem.deadline || mark.problem != problem.name || !mark.submission) continue;
    const Submission& submission = results.submissions[*mark.submission].submission;
    unknown += submission.handed_in ? 0 : 1;
    flagged += !submission.handed_in && submission.flagged_late ? 1 : 0;
  }
  if (unknown == 0) return;
  results.warnings.push_back(problem.name + ": no trustworthy hand-in time is known for " +
                             plural(unknown, "submission") +
                             (flagged > 0 ? " (Canvas calls " + std::to_string(flagged) + " late)" : "") +
                             ", so no penalty is applied there; times come from this assignment's Moodle worksheet, "
                             "Blackboard, Gradescope, or a "
                             "roster's column 'submitted'");
}

}  // namespace

Marker::Marker(const CourseFile& course, const Enrolment& enrolment) : course_(course) {
  for (const MarkOverride& change : course.overrides) {
    const auto [earlier, is_new] =
        overrides_.try_emplace({enrolment.find(change.who, change.problem).shown, change.problem}, &change);
    if (!is_new) throw InputError(change.who.where + ": " + earlier->second->who.where + " overrides the same mark");
  }
  for (const CourseProblem& problem : course.problems) {
    for (const Extension& extension : problem.late.extensions) {
      const NameAndId& person = enrolment.find(extension.who, extension.problem).shown;
      if (problem.deadline && (extension.problem.empty() || extension.problem == problem.name))
        deadlines_[{person, problem.name}] = extended_deadline(extension, *problem.deadline);
    }
  }
}

Mark Marker::mark_of(const Results& results, std::size_t submission, const CourseProblem& problem) const {
  const SubmissionResult& result = results.submissions[submission];
  const Submission& handed = result.submission;
  Mark mark{handed.contestant, handed.id, handed.problem, submission, result.score};
  if (problem.deadline && handed.handed_in) {
    const auto extended = deadlines_.find({{handed.contestant, handed.id}, problem.name});
    const std::time_t deadline = extended != deadlines_.end() ? extended->second : *problem.deadline;
    const Lateness late = judge_lateness(problem.late, deadline, *handed.handed_in, result.score.value_or(0));
    mark.penalty = tidy(late.penalty);
    mark.lateness = late.text;
    if (extended != deadlines_.end() && *handed.handed_in > *problem.deadline)
      mark.lateness = late.text.empty() ? "in time, by an extension" : late.text + ", after an extension";
  } else if (problem.deadline && handed.flagged_late) {
    mark.lateness = "late by Canvas's flag, which gives no time, so there is no penalty";
  }
  if (mark.raw) mark.value = rounded(*mark.raw - mark.penalty, course_.rounding);
  return mark;
}

// A JE might have been the best attempt, so it yields only to full marks.
Mark Marker::counted_mark(const Results& results, const std::vector<std::size_t>& attempts,
                          const CourseProblem& problem) const {
  const std::optional<double> full =
      std::ranges::find(results.problems, problem.name, &ProblemSummary::name)->max_score;
  const auto time_of = [&](std::size_t index) { return results.submissions[index].submission.handed_in; };
  const bool all_timed = std::ranges::all_of(attempts, [&](std::size_t index) { return time_of(index).has_value(); });
  const auto merit = [&](std::size_t index) {
    const std::optional<double> value = course_.best_attempt ? mark_of(results, index, problem).value : 0;
    return std::tuple(course_.best_attempt && value && full && *value >= *full, !value, value,
                      all_timed ? time_of(index) : std::nullopt, index);
  };
  Mark mark = mark_of(results, std::ranges::max(attempts, {}, merit), problem);
  // Rounding gives no more than the problem is worth, and takes nothing from full marks.
  if (mark.value && mark.raw && full && (*mark.value > std::max(*full, *mark.raw) || *mark.raw - mark.penalty == *full))
    mark.value = full;
  return mark;
}

void Marker::mark(Results& results) const {
  const auto problem_named = [&](const std::string& name) -> const CourseProblem& {
    return *std::ranges::find(course_.problems, name, &CourseProblem::name);
  };
  for (ProblemSummary& summary : results.problems)
    scale_to_points(results, summary, problem_named(summary.name).points);
  std::map<Key, std::vector<std::size_t>> attempts;
  for (std::size_t index = 0; index < results.submissions.size(); ++index) {
    const Submission& submission = results.submissions[index].submission;
    attempts[{{submission.contestant, submission.id}, submission.problem}].push_back(index);
  }
  for (const auto& [key, own] : attempts) {
    const Mark& mark = results.marks.emplace_back(counted_mark(results, own, problem_named(key.second)));
    for (const std::size_t index : own.size() > 1 ? own : std::vector<std::size_t>()) {
      std::vector<std::string>& notes = results.submissions[index].submission.notes;
      std::erase_if(notes,
                    [&](const std::string& note) { return course_.best_attempt && note.starts_with("the latest of"); });
      notes.push_back(index != mark.submission
                          ? "another attempt counts"
                          : (course_.best_attempt ? "the best of " : "the last of ") + plural(own.size(), "attempt"));
    }
  }
  for (const Missing& missing : results.missing) {
    const std::optional<double> raw = missing.in_doubt ? std::nullopt : std::optional(0.0);
    results.marks.push_back(
        {.contestant = missing.contestant, .id = missing.id, .problem = missing.problem, .raw = raw, .value = raw});
  }
  for (Mark& mark : results.marks) {
    const auto found = overrides_.find({{mark.contestant, mark.id}, mark.problem});
    if (found == overrides_.end()) continue;
    mark.override_score = found->second->score;
    mark.comment = found->second->comment;
    if (mark.override_score) mark.value = mark.override_score;
    const std::optional<double> full =
        std::ranges::find(results.problems, mark.problem, &ProblemSummary::name)->max_score;
    if (full && mark.override_score > full)
      mark.warning = "the override is more than the problem's " + to_text(*full) + " points";
  }
  std::ranges::sort(results.marks, {},
                    [](const Mark& mark) { return std::tie(mark.contestant, mark.id, mark.problem); });
  for (const CourseProblem& problem : course_.problems) warn_of_unknown_times(results, problem);
}

}  // namespace gavel
