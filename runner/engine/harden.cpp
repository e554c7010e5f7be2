#include "runner/engine/harden.hpp"

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/assignment.hpp"
#include "runner/engine/course.hpp"
#include "runner/engine/destination.hpp"
#include "runner/engine/drafts.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/engine/summary.hpp"
#include "runner/report/earlier.hpp"

namespace gavel {
namespace {

// Of several attempts, the last counts unless the course takes the best.
Intake handed_in_for(const CourseRun& run, const std::string& problem, bool all_attempts) {
  Intake intake;
  std::map<NameAndId, std::size_t> places;
  for (const Submission& one : run.intake().submissions) {
    if (one.problem != problem) continue;
    const auto [place, is_new] = places.try_emplace({one.contestant, one.id}, intake.submissions.size());
    (is_new || all_attempts ? intake.submissions.emplace_back() : intake.submissions[place->second]) = one;
  }
  return intake;
}

Collected submissions_to_harden(const HardenRequest& request, const Problem& problem, const Languages& languages) {
  if (request.submissions.empty()) return {};
  Collected found = collect(request.submissions, {&problem, 1}, languages, request.problem.grading.encoding);
  require_submissions(found, request.submissions.front());
  if (!found.unmatched.empty())
    log_note(plural(found.unmatched.size(), "file") + " cannot be graded; gavel grade --dry-run says why");
  if (!request.json.empty()) require_no_submission({"json", request.json}, found.submissions);
  return found;
}

}  // namespace

Hardened harden(const HardenRequest& request, Observer& observer, const OnDraft& on_draft) {
  ProblemRequest asked = request.problem;
  asked.overrides.solutions = request.submissions;
  asked.overrides.destination = request.out;
  asked.overrides.sorts_into_groups = true;
  const HardenOptions options{.seed = request.seed,
                              .effort = request.effort,
                              .time = request.time,
                              .out = request.out,
                              .sanitize = std::exchange(asked.grading.sanitize, false),
                              .keeps_comparison = sets_comparison(asked.overrides)};
  std::vector<fs::path> read = asked.files();
  read.insert(read.end(), request.submissions.begin(), request.submissions.end());
  read.push_back(request.engine.languages);
  const Assignment assignment = request.course ? open_assignment(*request.course) : Assignment();
  read.insert(read.end(), assignment.files.begin(), assignment.files.end());

  Problem opened = open_problem(asked);
  if (request.course) use_files(opened.task, asked.grading);
  if (opened.task.is<OutputOnly>() || opened.task.is<Communication>()) require_one_output(opened, "harden");
  require_hardening_possible(opened, options);
  if (!request.json.empty()) require_destination({"json", request.json}, read, {&opened, 1}, is_hardening_json);

  const Engine engine(request.engine, {&opened, 1}, read, observer);
  const Languages& languages = engine.runtime().languages();
  std::optional<CourseRun> course;
  if (request.course) course.emplace(assignment.course, assignment.problems, languages, assignment.encoding());
  const Collected intake = course ? Collected{handed_in_for(*course, opened.task.name, assignment.course.best_attempt)}
                                  : submissions_to_harden(request, opened, languages);
  if (opened.authoring.generators.empty())
    generate_from_draft(engine.runtime(), opened, nullptr, asked.grading.encoding, on_draft);
  const ReadyProblem problem = prepare(engine, std::move(opened), for_grading(asked.grading));
  if (!intake.submissions.empty()) log_reading(*problem);
  const Results graded = intake.submissions.empty() ? Results() : grade_submissions(engine, {&problem, 1}, intake, {});
  return {problem, harden_tests(engine.runtime(), *problem, graded.submissions, options)};
}

}  // namespace gavel
