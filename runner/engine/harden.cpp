#include "runner/engine/harden.hpp"

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/destination.hpp"
#include "runner/engine/drafts.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/report/earlier.hpp"

namespace gavel {
namespace {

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
                              .time = request.time,
                              .out = request.out,
                              .sanitize = std::exchange(asked.grading.sanitize, false),
                              .keeps_comparison = sets_comparison(asked.overrides)};
  std::vector<fs::path> read = asked.files();
  read.insert(read.end(), request.submissions.begin(), request.submissions.end());
  read.push_back(request.engine.languages);

  Problem opened = open_problem(asked);
  require_one_output(opened, "harden");
  require_hardening_possible(opened, options);
  if (!request.json.empty()) require_destination({"json", request.json}, read, {&opened, 1}, is_hardening_json);

  const Engine engine(request.engine, {&opened, 1}, read, observer);
  const Collected intake = submissions_to_harden(request, opened, engine.runtime().languages());
  if (opened.authoring.generators.empty()) generate_from_draft(engine.runtime(), opened, nullptr, on_draft);
  const ReadyProblem problem = prepare(engine, std::move(opened), for_grading(asked.grading));
  const Results graded = intake.submissions.empty() ? Results() : grade_submissions(engine, {&problem, 1}, intake, {});
  return {problem, harden_tests(engine.runtime(), *problem, graded.submissions, options)};
}

}  // namespace gavel
