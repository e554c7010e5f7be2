#include "runner/author/examples/example_runs.hpp"

#include <algorithm>

#include "runner/judge/grading/encodings.hpp"

namespace gavel {
namespace {

Submission as_submission(const Task& task, const Example& example) {
  return {.contestant = example.name,
          .problem = task.name,
          .path = example.name,
          .location = example.program.path,
          .language = example.program.language,
          .entry = example.program.entry,
          .from_package = true,
          .snapshot = example.snapshot};
}

}  // namespace

std::vector<Example> runnable_examples(const Runtime& runtime, const Problem& problem,
                                       std::vector<std::string>& notes) {
  std::vector<Example> examples = load_examples(problem, notes);
  std::erase_if(examples, [&](const Example& example) {
    try {
      const SolutionSource solution = example_source(runtime, problem.task, example);
      if (solution.holds_outputs) return false;
      if (solution.language != nullptr) {
        runtime.tools.builder().toolchain(*solution.language);
        return false;
      }
      notes.push_back(example.name + ": skipped: " + solution.refusal);
    } catch (const std::runtime_error& error) {
      notes.push_back(example.name + ": skipped: " + error.what());
    }
    return true;
  });
  return examples;
}

SolutionSource example_source(const Runtime& runtime, const Task& task, const Example& example) {
  return solution_source(task, as_submission(task, example), runtime.languages());
}

std::vector<SubmissionResult> run_examples(const Runtime& runtime, const Problem& problem,
                                           const std::vector<Example>& examples, bool all_tests, const Probe& probe) {
  if (examples.empty()) return {};
  std::vector<Submission> submissions;
  submissions.reserve(examples.size());
  for (const Example& example : examples) submissions.push_back(as_submission(problem.task, example));
  std::vector<WorkItem> items;
  items.reserve(submissions.size());
  for (const Submission& submission : submissions) items.push_back({problem, submission});
  return grade_in_likely_encodings(items, runtime.languages(), [&](const std::vector<WorkItem>& some) {
    GradingContext context(runtime.tools, {.all_tests = all_tests}, probe);
    return grade_all(runtime, context, some);
  });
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
