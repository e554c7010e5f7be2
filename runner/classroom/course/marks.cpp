#include "runner/classroom/course/marks.hpp"

#include <algorithm>
#include <cmath>

#include "runner/base/error.hpp"
#include "runner/classroom/course/lateness.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFewestHopeless = 3;
constexpr std::time_t kEarliest = 366L * 24 * 3600;  // before the deadline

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
  for (TestResult& test : result.tests) {
    apply(test.score);
    apply(test.cost);
  }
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

void withhold(Mark& mark, std::string why, std::string settle) {
  mark.value.reset();
  mark.penalty = 0;
  mark.rate = mark.rounding = "";
  mark.withheld = std::move(why);
  mark.settle = std::move(settle);
}

std::string rounding_text(double from, const Rounding& rounding) {
  return to_text(from) + " is rounded " +
         (rounding.direction == Rounding::Direction::up     ? "up to a"
          : rounding.direction == Rounding::Direction::down ? "down to a"
                                                            : "to the nearest") +
         " multiple of " + to_text(rounding.step);
}

// A wrong answer file or checker looks just like this.
void doubt_hopeless_problem(Results& results, const ProblemSummary& problem) {
  std::set<std::string> programs;
  for (const SubmissionResult& result : results.submissions) {
    if (result.submission.problem != problem.name || !result.score) continue;
    if (*result.score > 0 || std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict) > 0) return;
    programs.insert(result.submission.path);
  }
  if (problem.is_proven || programs.size() < kFewestHopeless) return;
  for (Mark& mark : results.marks) {
    if (mark.problem == problem.name && mark.submission && mark.value)
      withhold(mark, "nobody passed any test, so the problem may be at fault",
               "Name a model solution as 'solution', with at least one answer file for it to meet");
  }
}

}  // namespace

Marker::Marker(const CourseFile& course, const Enrolment& enrolment) : course_(course), enrolment_(enrolment) {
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

std::optional<std::time_t> Marker::own_deadline(const Key& key) const {
  const auto stated = deadlines_.find(key);
  return std::max(enrolment_.terms(key.first, key.second).due,
                  stated == deadlines_.end() ? std::nullopt : std::optional(stated->second));
}

void Marker::take_penalty(const Submission& handed, const CourseProblem& problem, Mark& mark) const {
  const Key key{{handed.contestant, handed.id}, problem.name};
  const Terms terms = enrolment_.terms(key.first, key.second);
  const double earned = mark.raw.value_or(0);
  const bool may_cost = problem.late.penalty.of(earned) > 0 && earned > 0;
  const auto stated = overrides_.find(key);
  const std::optional<std::time_t> time =
      stated != overrides_.end() && stated->second->handed_in ? stated->second->handed_in : handed.handed_in;
  const std::string settle = "Give the time in a roster's column 'submitted', or as 'submitted' in an override";
  if (!time) {
    if (may_cost && handed.flagged_late) withhold(mark, "Canvas calls it late, but gives no time", settle);
    if (may_cost && !terms.has_late_flag) withhold(mark, "nothing says when it was handed in", settle);
    return;
  }
  const std::time_t usual = problem.deadline.value_or(0);
  const std::time_t deadline = own_deadline(key).value_or(usual);
  const Lateness late = judge_lateness(problem.late, deadline, *time, earned);
  mark.penalty = tidy(late.penalty);
  mark.lateness = late.text;
  if (mark.penalty != 0) mark.rate = rate_text(problem.late);
  if (deadline > usual && *time > usual)
    mark.lateness =
        late.text.empty() ? "in time, by an extension until " + moment_text(deadline) : late.text + " by an extension";
  if (terms.possible_due && !deadlines_.contains(key) &&
      judge_lateness(problem.late, *terms.possible_due, *time, earned).penalty != late.penalty) {
    withhold(mark, "the worksheet may give them another deadline than the course's",
             "Make 'deadline' the assignment's due date, or give theirs under 'extensions'");
  }
  if (may_cost && *time < usual - kEarliest)
    withhold(mark, "its time is over a year before the deadline", "Mend the time or the deadline");
}

Mark Marker::mark_of(const Results& results, std::size_t submission, const CourseProblem& problem) const {
  const SubmissionResult& result = results.submissions[submission];
  const Submission& handed = result.submission;
  Mark mark{handed.contestant, handed.id, handed.problem, submission, result.score};
  if (problem.deadline) take_penalty(handed, problem, mark);
  if (const std::string rival = enrolment_.terms({handed.contestant, handed.id}, problem.name).rival; !rival.empty())
    withhold(mark, "another hand-in may be theirs too", rival);
  if (!mark.raw) withhold(mark, "the judge failed", "Mend the cause (" + result.message + ")");
  if (mark.raw && mark.withheld.empty()) mark.value = rounded(*mark.raw - mark.penalty, course_.rounding);
  return mark;
}

Mark Marker::mark_of(const Missing& missing) const {
  Mark mark{missing.contestant, missing.id, missing.problem};
  const std::time_t own = own_deadline({{mark.contestant, mark.id}, mark.problem}).value_or(0);
  if (missing.in_doubt) {
    withhold(mark, missing.reason, missing.settle);
  } else if (own > std::time(nullptr)) {
    withhold(mark, "there is no hand-in yet, and an extension until " + moment_text(own), "Grade again after that");
  } else {
    mark.raw = mark.value = 0;
  }
  return mark;
}

void Marker::apply_override(Mark& mark, std::optional<double> full) const {
  const auto found = overrides_.find({{mark.contestant, mark.id}, mark.problem});
  if (found == overrides_.end()) return;
  const MarkOverride& change = *found->second;
  mark.comment = change.comment;
  if (!change.score) return;
  if (change.is_signed) {
    mark.adjustment = change.score;
    if (mark.value) mark.value = std::max(tidy(*mark.value + *change.score), 0.0);
  } else {
    mark.penalty = 0;
    mark.rate = mark.rounding = mark.withheld = mark.settle = "";
    mark.value = mark.override_score = change.score;
  }
  if (full && mark.value > full)
    mark.warning = "the override gives more than the problem's " + to_text(*full) + " points";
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
  // By more than to two decimals.
  if (mark.value && mark.raw && std::abs(*mark.value - (*mark.raw - mark.penalty)) > 0.0051)
    mark.rounding = rounding_text(*mark.raw - mark.penalty, course_.rounding);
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
    results.marks.push_back(mark_of(missing));
  }
  for (const ProblemSummary& problem : results.problems) doubt_hopeless_problem(results, problem);
  for (Mark& mark : results.marks)
    apply_override(mark, std::ranges::find(results.problems, mark.problem, &ProblemSummary::name)->max_score);
  std::ranges::sort(results.marks, {},
                    [](const Mark& mark) { return std::tie(mark.contestant, mark.id, mark.problem); });
}

}  // namespace gavel
