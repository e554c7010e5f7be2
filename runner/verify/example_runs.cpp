#include "runner/verify/example_runs.hpp"

#include <algorithm>

#include "runner/grading/schedule.hpp"

namespace gavel {
namespace {

Submission as_submission(const Problem& problem, const Example& example) {
  return {.contestant = example.name,
          .problem = problem.name,
          .path = example.name,
          .location = example.program.path,
          .language = example.program.language,
          .entry = example.program.entry,
          .from_package = true,
          .snapshot = example.snapshot};
}

}  // namespace

std::vector<Example> runnable_examples(Runtime runtime, const Problem& problem, std::vector<std::string>& notes) {
  std::vector<Example> examples = load_examples(problem, notes);
  std::erase_if(examples, [&](const Example& example) {
    try {
      const SolutionSource prepared = prepare_example(runtime, problem, example);
      if (prepared.language != nullptr) {
        runtime.tools.builder().toolchain(*prepared.language);
        return false;
      }
      notes.push_back(example.name + ": skipped: " + prepared.refusal);
    } catch (const std::runtime_error& error) {
      notes.push_back(example.name + ": skipped: " + error.what());
    }
    return true;
  });
  return examples;
}

SolutionSource prepare_example(Runtime runtime, const Problem& problem, const Example& example) {
  return prepare_submission(problem, as_submission(problem, example), runtime.tools.builder().languages());
}

std::vector<SubmissionResult> run_examples(Runtime runtime, const Problem& problem,
                                           const std::vector<Example>& examples, bool all_tests) {
  if (examples.empty()) return {};
  std::vector<Submission> submissions;
  submissions.reserve(examples.size());
  for (const Example& example : examples) submissions.push_back(as_submission(problem, example));
  return grade(runtime.sandbox, runtime.tools, {problem}, submissions, {.all_tests = all_tests}).submissions;
}

Problem with_time_limit(Problem problem, Seconds limit) {
  problem.limits.time = limit;
  return problem;
}

Problem with_only_tests(Problem problem, const std::vector<std::string>& names) {
  std::erase_if(problem.tests, [&](const TestCase& test) { return std::ranges::count(names, test.name) == 0; });
  make_pass_fail(problem);
  return problem;
}

bool covers(const Promise& promise, const std::string& test_name) {
  return promise.tests.empty() || matches_pattern(promise.tests, test_name);
}

const TestResult* slowest_run(const SubmissionResult& result, const Promise& promise) {
  const TestResult* slowest = nullptr;
  for (const TestResult& test : result.tests) {
    if (covers(promise, test.name) && (slowest == nullptr || test.cpu > slowest->cpu)) slowest = &test;
  }
  return slowest;
}

}  // namespace gavel
