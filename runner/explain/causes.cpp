#include "runner/explain/causes.hpp"

#include <fmt/format.h>

#include <atomic>

#include "runner/explain/investigate.hpp"
#include "runner/judge/execute/variants.hpp"

namespace gavel {
namespace {

// Null if there is nothing to explain.
const TestResult* failure_of(const GradingContext& context, const SubmissionResult& result) {
  if (!context.options.explain || !result.deciding_test) return nullptr;
  const TestResult& failure = result.tests[*result.deciding_test];
  return failure.verdict == Verdict::JE ? nullptr : &failure;
}

std::optional<Cause> find_cause(Box& box, GradingContext& context, const Task& task, const Submission& submission,
                                const TestResult& failure) {
  const SolutionSource source = solution_source(task, submission, context.tools.builder().languages());
  if (source.language == nullptr) return std::nullopt;
  std::optional<StoredResults> stored;
  if (context.store != nullptr) stored.emplace(*context.store, *context.keys, task, source, context.options.rejudge);
  if (std::optional<Cause> known; stored && stored->find_cause(failure, known)) return known;

  const Executor executor{box, context.tools, task};
  const Solution solution = solution_of(source, build_solution(executor, source).program);
  const OpenTest test = open_test(task.tests[failure.index]);
  const std::optional<Cause> found = investigate(executor, test, solution, failure.verdict);
  if (stored && (!found || found->basis != Cause::Basis::unfinished)) stored->keep_cause(test, failure, found);
  return found;
}

}  // namespace

void add_cause(Box& box, GradingContext& context, const Task& task, SubmissionResult& result) {
  const TestResult* failure = failure_of(context, result);
  if (failure == nullptr) return;
  try {
    result.cause = find_cause(box, context, task, result.submission, *failure);
  } catch (const std::runtime_error& error) {
    result.cause = unfinished_cause(error);
  }
}

void add_causes(const Runtime& runtime, GradingContext& context, const std::vector<WorkItem>& items,
                std::vector<SubmissionResult>& results) {
  std::vector<std::size_t> failed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (failure_of(context, results[index]) != nullptr) failed.push_back(index);
  }
  if (failed.empty()) return;

  const Progress progress(runtime.observer);
  std::atomic<std::size_t> done = 0;
  runtime.sandbox.for_each(failed.size(), [&](Box& box, std::size_t next) {
    const auto& [problem, submission] = items[failed[next]];
    progress.show(static_cast<double>(done) / static_cast<double>(failed.size()),
                  fmt::format("looking for causes  {}: {}", submission.contestant, submission.problem));
    add_cause(box, context, problem.task, results[failed[next]]);
    ++done;
  });
}

}  // namespace gavel
