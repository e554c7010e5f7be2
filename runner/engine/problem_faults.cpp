#include "runner/engine/problem_faults.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/judge/execute/sources.hpp"

namespace gavel {
namespace {

bool has_run_through(const SubmissionResult& result) {
  return std::ranges::any_of(
      result.tests, [](const TestResult& test) { return test.verdict != Verdict::RTE && test.verdict != Verdict::JE; });
}

enum class Blame { program, either, harness };

// By the file that the compiler's first error names.
Blame blame_for(const SubmissionResult& result, const Task& task, const Languages& languages) {
  if (result.verdict != Verdict::CE && result.verdict != Verdict::RTE) return Blame::program;
  const Source source = solution_source(task, result.submission, languages).source;
  if (source.from_driver.empty()) return Blame::program;
  for (const SourceFile& file : result.verdict == Verdict::CE ? source.files : std::vector<SourceFile>()) {
    const std::string name = fs::path(file.name).filename();
    const std::string place = fs::path(result.message.substr(0, result.message.find_first_of(":(,"))).filename();
    const bool is_in_traceback = trim(result.compiler_log).starts_with("File \"" + file.name + '"');
    if (place != name && !is_in_traceback) continue;
    // A suite's lines are where a missing or misfitting function shows.
    const Blame driver = task.is<Suite>() ? Blame::either : Blame::harness;
    return std::ranges::count(source.from_driver, file.name) > 0 ? driver : Blame::program;
  }
  return Blame::either;
}

}  // namespace

Results grade_models(const Engine& engine, const Assignment& assignment, std::span<const ReadyProblem> problems,
                     const GradeOptions& options, cluster::Client* cluster) {
  Intake intake;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const GradingOverrides& grading = assignment.grading[index];
    if (grading.solution.empty()) continue;
    at_place(assignment.course.problems[index].where, [&] {
      intake.submissions.push_back(
          program_at(grading.solution, *problems[index], engine.runtime().languages(), grading.encoding));
    });
  }
  if (intake.submissions.empty()) return {};
  Results models = grade_submissions(engine, problems, intake, {.rejudge = options.rejudge}, cluster);
  for (const SubmissionResult& model : models.submissions) {
    const ProblemSummary& problem =
        *std::ranges::find(models.problems, model.submission.problem, &ProblemSummary::name);
    const bool is_full = problem.lower_is_better || model.score >= problem.max_score.value_or(-HUGE_VAL) - kScoreNoise;
    if (model.verdict == Verdict::AC && is_full) continue;
    const std::string cause =
        model.submission.path + ": the model solution does not get full marks on " + problem.name +
        ", so nobody is graded and no report is written: " + std::string(to_text(model.verdict)) + ", " +
        (model.message.empty() ? to_text(model.score.value_or(0)) + " points" : model.message);
    if (model.verdict == Verdict::JE) throw JudgeError(cause);
    throw InputError(cause);
  }
  return models;
}

void doubt_harnesses(Results& results, const Results& models, std::span<const ReadyProblem> problems, bool has_marks,
                     const Languages& languages) {
  std::set<std::pair<std::string, std::string>> working;  // problems and languages
  for (const Results* graded : {&std::as_const(results), &models}) {
    for (const SubmissionResult& result : graded->submissions) {
      if (has_run_through(result)) working.emplace(result.submission.problem, result.language);
    }
  }
  for (const ReadyProblem& problem : problems) {
    const Task& task = problem->task;
    if (task.build.drivers.empty()) continue;
    std::vector<SubmissionResult*> suspects;
    bool is_likely = has_marks;
    for (SubmissionResult& result : results.submissions) {
      if (result.submission.problem != task.name || working.contains({task.name, result.language})) continue;
      const Blame blame = blame_for(result, task, languages);
      if (blame != Blame::program) suspects.push_back(&result);
      is_likely |= blame == Blame::harness || suspects.size() > 1;
    }
    for (SubmissionResult* result : is_likely ? suspects : std::vector<SubmissionResult*>()) {
      const std::string reason = std::string("no program has worked with the problem's ") +
                                 (task.is<Suite>() ? "suite" : "harness") +
                                 ", which may be at fault, unless a "
                                 "model solution in this language shows that it works";
      const std::string log = result->compiler_log;
      *result = withheld(*result, reason + ": " + result->message);
      result->public_message = reason;
      result->compiler_log = log;
    }
  }
}

}  // namespace gavel
