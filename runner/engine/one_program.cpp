#include "runner/engine/one_program.hpp"

#include <algorithm>

#include "runner/base/archive.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/beside/beside.hpp"
#include "runner/formats/loaders.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plain/plain_parts.hpp"

namespace gavel {
namespace {

// Among more tests than these, the first failure is enough.
constexpr std::size_t kMostSamples = 10;

bool is_for_one_file(const GradeRequest& request) {
  return !request.course && request.submissions.size() == 1 && !is_folder(request.submissions[0]) &&
         !is_archive_name(request.submissions[0]);
}

bool names_folder_of_test_file(const GradeRequest& request) {
  const fs::path folder = request.problems[0].source;
  std::error_code ignored;
  return is_for_one_file(request) && request.problems[0].format.empty() &&
         fs::equivalent(folder, request.submissions[0].parent_path() / ".", ignored) &&
         loader_for(folder).name == "plain" && !loads_as_plain(folder) && has_test_file(request.submissions[0]);
}

bool lacks_answer(const TestCase& test) { return !is_file(test.answer); }

// A report has no place for a test that is neither passed nor failed.
void skip_unanswered(Task& task) {
  for (const TestCase& test : task.tests) {
    if (lacks_answer(test)) log_warning(test.name + ": left out of the report, as it has no answer");
  }
  keep_tests(task, std::not_fn(lacks_answer));
  if (task.tests.empty()) throw InputError(task.name + ": no test has an answer");
}

}  // namespace

bool names_only_program(const GradeRequest& request) {
  return is_for_one_file(request) && request.submissions[0] == request.problems[0].source;
}

std::vector<Problem> load_problems_to_grade(const GradeRequest& request) {
  const ProblemRequest& asked = request.problems[0];
  if (!names_only_program(request) && !names_folder_of_test_file(request))
    return load_problems(asked.source, asked.format);
  const fs::path& program = request.submissions[0];
  if (!asked.format.empty()) throw InputError("--format needs a PROBLEM before the program");
  Problem problem = load_tests_beside(program, asked.overrides);
  std::ranges::for_each(problem.info.notes, log_warning);
  if (problem.task.tests.empty() && asked.grading.only_test.empty()) {
    throw InputError(program.string() +
                     ": no tests lie beside it. gavel looks for test/X.in (oj), in1.txt (cf-tool), " +
                     program.stem().string() +
                     "_input0.txt (CompetiTest) and .cph/ (CPH). For tests elsewhere, name them first: gavel grade "
                     "PROBLEM SUBMISSION");
  }
  return {problem};
}

void suit_own_tests(Problem& problem, ProblemRequest& asked, const GradeRequest& request) {
  if (!is_for_one_file(request)) return;
  Task& task = problem.task;
  const bool is_beside = names_only_program(request);
  const bool gives_scores = !request.reports.empty() || !request.roster.empty() || asked.grading.per_test_score;
  // A script that requires AC of a folder must hear of an answer that has gone missing.
  const bool is_only_shown = !gives_scores && (is_beside || !request.require_ac);
  asked.overrides.runs_unanswered = is_only_shown;
  asked.grading.may_lack_answer = is_only_shown && !request.require_ac;
  asked.grading.all_tests |= is_beside;
  if (problem.info.format != "plain" || !problem.authoring.pending.empty()) return;
  const bool has_unanswered = task.is<Batch>() && asked.overrides.interactor.empty() &&
                              asked.overrides.reference.empty() && std::ranges::any_of(task.tests, lacks_answer);
  if (is_beside && gives_scores && has_unanswered) skip_unanswered(task);
  if (request.require_ac && has_unanswered && asked.grading.only_test.empty() &&
      std::ranges::all_of(task.tests, lacks_answer))
    throw InputError("--require-ac: no test of " + task.name + " has an answer");
  if (!is_only_shown || task.groups.size() != 1 || (task.tests.size() > kMostSamples && !has_unanswered)) return;
  asked.grading.all_tests = true;
  // The samples come first, and the tests without an answer last.
  std::ranges::stable_sort(task.tests, {},
                           [](const TestCase& test) { return std::pair(lacks_answer(test), !test.shared); });
  for (TestCase& test : task.tests) test.shared = true;
}

void prepare_for_next_edit(const Engine& engine, const Submission& submission) {
  const Runtime& runtime = engine.runtime();
  HeadStarts& head_starts = runtime.tools.builder().head_starts();
  const std::vector<MissedHeader> missed = head_starts.missed_again_in(fs::absolute(submission.location).parent_path());
  if (missed.empty()) return;
  const Progress progress(runtime.observer);
  progress.show("precompiling headers for your next edit; Ctrl-C skips it");
  runtime.sandbox.for_each(missed.size(), [&](Box& box, std::size_t index) { head_starts.make(box, missed[index]); });
}

}  // namespace gavel
