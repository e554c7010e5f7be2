#include "runner/engine/submissions.hpp"

#include <algorithm>

#include "runner/base/locations.hpp"
#include "runner/engine/rivals.hpp"
#include "runner/explain/causes.hpp"
#include "runner/explain/hints.hpp"
#include "runner/judge/evidence/whole_inputs.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/grading/encodings.hpp"
#include "runner/report/program_screen.hpp"

namespace gavel {
namespace {

Results grade_here(const Runtime& runtime, const std::vector<WorkItem>& items, const GradeOptions& options,
                   ProgramScreen* screen) {
  ResultStore store(cache_folder());
  GradingContext context(runtime.tools, options, store, runtime.sandbox);
  if (screen != nullptr) context.on_test = std::bind_front(&ProgramScreen::show_test, screen);
  Results results{.sandbox = runtime.sandbox.names_in_force(), .submissions = grade_all(runtime, context, items)};
  if (screen != nullptr) screen->show_verdict(results.submissions.front());
  add_causes(runtime, context, items, results.submissions);
  return results;
}

ProblemSummary summary_of(const Problem& problem) {
  return {problem.task.name,
          problem.info.title,
          problem.task.limits.time.value(),
          problem.task.limits.memory,
          problem.task.scoring.max_score,
          problem.task.tests.size(),
          problem.task.scoring.lower_is_better,
          runner_of(problem.task).takes_outputs};
}

}  // namespace

Collected collect(const std::vector<fs::path>& paths, std::span<const Problem> problems, const Languages& languages,
                  const std::string& encoding, Attempts attempts, const std::vector<NamePattern>& patterns) {
  std::vector<ProblemName> names;
  names.reserve(problems.size());
  for (const Problem& problem : problems) {
    names.push_back({problem.task.name, problem.info.title, problem.info.other_titles, problem.task.limits.source});
    if (!problem.info.origin.empty()) names.back().folder = fs::weakly_canonical(problem.info.origin);
    for (const Language& language : languages.all()) {
      if (auto harness = harness_for(problem.task, language)) names.back().harnesses[&language] = std::move(*harness);
    }
    if (runner_of(problem.task).takes_outputs) names.back().output_tests = test_names(problem.task);
  }
  return collect_submissions(paths, names, languages, encoding, attempts, patterns);
}

Submission program_at(const fs::path& path, const Problem& problem, const Languages& languages,
                      const std::string& encoding) {
  if (!is_folder(path) && languages.of_file(path) == nullptr) {
    open_file(path);
    throw InputError(path.string() + ": not a source file in a known language");
  }
  const Collected found = collect({path}, {&problem, 1}, languages, encoding);
  if (found.submissions.size() == 1 && (!is_folder(path) || found.submissions[0].rivals.empty()))
    return found.submissions[0];
  return {.problem = problem.task.name, .path = path, .location = path, .snapshot = take_snapshot(path)};
}

void require_submissions(const Intake& intake, const fs::path& first, const std::string& advice) {
  if (!intake.submissions.empty()) return;
  if (intake.unmatched.empty()) throw InputError(first.string() + ": holds no files");
  throw InputError(intake.unmatched[0].path + ": " + intake.unmatched[0].reason + advice);
}

Results grade_submissions(const Engine& engine, std::span<const ReadyProblem> problems, const Intake& intake,
                          const GradeOptions& options, cluster::Client* cluster, ProgramScreen* screen) {
  const Runtime& runtime = engine.runtime();
  std::map<std::string, const Problem*> by_name;
  for (const ReadyProblem& problem : problems) {
    by_name[problem->task.name] = &*problem;
  }
  Results results{.unmatched = intake.unmatched, .missing = intake.missing};
  // Only the first grading is shown as it goes, and not even that if another program may take its place.
  if (screen != nullptr && !intake.submissions.front().rivals.empty()) screen = nullptr;
  const GradeSome grade_some = [&](const std::vector<Submission>& submissions, bool is_trial) {
    const GradeOptions asked = is_trial ? GradeOptions{.all_tests = true, .rejudge = options.rejudge} : options;
    std::vector<WorkItem> items;
    items.reserve(submissions.size());
    for (const Submission& submission : submissions) items.push_back({*by_name.at(submission.problem), submission});
    return grade_in_likely_encodings(items, runtime.languages(), [&](const std::vector<WorkItem>& some) {
      Results graded = cluster != nullptr ? cluster->grade(runtime, some, asked)
                                          : grade_here(runtime, some, asked, std::exchange(screen, nullptr));
      if (results.sandbox.empty())
        std::tie(results.sandbox, results.workers) = std::tie(graded.sandbox, graded.workers);
      return std::move(graded.submissions);
    });
  };
  results.submissions = grade_some(intake.submissions, false);
  settle_rivals(results, grade_some);
  for (const ReadyProblem& problem : problems) results.problems.push_back(summary_of(*problem));
  attach_whole_inputs(results, by_name);
  for (SubmissionResult& result : results.submissions) {
    for (const std::string_view note : split_lines(result.build_note)) result.submission.notes.emplace_back(note);
    const Task& task = by_name.at(result.submission.problem)->task;
    result.hint = find_hint(result, task, runtime.languages());
    if (task.groups.size() != 1 || task.groups[0].scoring != Group::Scoring::sum || task.scoring.lower_is_better)
      continue;
    for (TestResult& test : result.tests) test.cost = std::max(task.tests[test.index].points - test.score, 0.0);
  }
  return results;
}

}  // namespace gavel
