#include "runner/author/harden/suspects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "runner/author/examples/example_runs.hpp"
#include "runner/author/examples/promises.hpp"
#include "runner/author/plan/reference.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/sources.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

struct TimedTest {
  const TestCase* test;
  Seconds time;  // the reference's
};

std::optional<Solution> built(const ProblemExecutor& executor, const Submission& submission) {
  const SolutionSource source = solution_source(executor.task, submission, executor.tools.builder().languages());
  const Build build = source.refusal.empty() ? build_solution(executor, source) : Build();
  return build.program ? std::optional(solution_of(source, build.program)) : std::nullopt;
}

// The sanitizers would take two more builds of each mutant.
std::optional<Solution> built_plainly(const ProblemExecutor& executor, const Submission& submission) {
  std::optional<Solution> solution = built(executor, submission);
  if (solution) solution->variants.reset();
  return solution;
}

[[noreturn]] void refuse_reference(const Problem& problem, const TestCase& test, const std::string& message) {
  throw InputError(fmt::format("{}: the reference fails the test {}: {}",
                               problem.authoring.reference.value().path.string(), test.name, message));
}

// For a reference that cannot be run as a submission. One that is too slow for a test is not asked about the rest.
void check_answers(const Runtime& runtime, const Problem& problem) {
  std::atomic<bool> is_slow = false;
  runtime.for_each(problem, problem.task.tests.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    if (is_slow) return;
    const TestCase& test = problem.task.tests[index];
    const ReferenceAnswer solved =
        ask_reference(with_hasty_reference(executor), test, read_file(test.input, kLargestData));
    if (solved.hit_limit) is_slow = true;
    if (solved.kind != ReferenceAnswer::Kind::answer) return;
    const CheckResult result = right_or_wrong(executor, open_test(test), sealed_file(solved.text).get());
    if (result.verdict == Verdict::WA) refuse_reference(problem, test, result.message);
  });
}

// Those that it passes, the quickest first.
std::vector<TimedTest> time_tests(const Runtime& runtime, const Problem& problem, const Solution& control) {
  std::vector<TimedTest> tests(problem.task.tests.size());
  runtime.for_each(problem, tests.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    const TestCase& test = problem.task.tests[index];
    const TestRun run = again_if_in_doubt(
        executor.box, [&] { return run_test(executor, open_test(test), control); },
        std::mem_fn(&TestRun::failed_in_doubt));
    if (run.result.verdict == Verdict::AC) tests[index] = {&test, run.outcome.cpu};
    if (run.result.verdict == Verdict::WA) refuse_reference(problem, test, run.result.message);
  });
  std::erase_if(tests, [](const TimedTest& timed) { return timed.test == nullptr; });
  std::ranges::stable_sort(tests, {}, &TimedTest::time);
  return tests;
}

// Many mutants never end. One that is much slower than the reference is taken to fail, which hides none but a slow one.
bool passes(ProblemExecutor executor, const std::vector<TimedTest>& tests, const Solution& mutant) {
  return std::ranges::all_of(tests, [&](const TimedTest& timed) {
    executor.times.solution = std::min(executor.task.limits.time.value(), 4 * timed.time + Seconds(0.1));
    return run_test(executor, open_test(*timed.test), mutant).result.verdict == Verdict::AC;
  });
}

}  // namespace

std::vector<Suspect> accepted_submissions(const Runtime& runtime, const Problem& problem,
                                          const std::vector<SubmissionResult>& results, const std::string& group) {
  std::vector<Suspect> suspects;
  for (const SubmissionResult& result : results) {
    const auto own = std::ranges::find(result.groups, group, &GroupResult::name);
    bool passes = result.verdict == Verdict::AC;
    // A problem may accept a submission that passes only some of its groups.
    if (!group.empty() && own != result.groups.end())
      passes = own->verdict == Verdict::AC && (passes || own->score >= own->max_score.value_or(0) - 1e-6);
    if (passes) suspects.push_back({.graded = &result});
  }
  runtime.for_each(problem, suspects.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    const std::optional<Solution> solution = built(executor, suspects[index].graded->submission);
    if (!solution)
      throw JudgeError(suspects[index].graded->submission.path + " was accepted, but does not compile again");
    suspects[index].solution = *solution;
  });
  return suspects;
}

std::vector<SubmissionResult> uncaught_examples(const Runtime& runtime, const Problem& problem) {
  std::vector<std::string> notes;
  std::vector<Example> examples = runnable_examples(runtime, problem, notes);
  std::erase_if(examples, is_meant_to_pass);
  std::vector<SubmissionResult> results = run_examples(runtime, problem, examples, false);
  std::vector<SubmissionResult> uncaught;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    const auto is_broken = [&](const Promise& promise) {
      return broken_promise(problem.task, promise, results[index]).has_value();
    };
    if (results[index].verdict == Verdict::AC && std::ranges::any_of(examples[index].promises, is_broken))
      uncaught.push_back(std::move(results[index]));
  }
  return uncaught;
}

Mutants accepted_mutants(const Runtime& runtime, const Problem& problem, double effort, Clock::time_point deadline) {
  const ProgramSpec& reference = problem.authoring.reference.value();
  Snapshot original{source_of(problem.task, reference).files};
  const auto size_if_known = [](const SourceFile& file) { return dialect_of(file.name) ? file.content.size() : 0; };
  const auto main =
      static_cast<std::size_t>(std::ranges::max_element(original.files, {}, size_if_known) - original.files.begin());
  if (original.files.empty()) throw InputError(reference.path.string() + ": holds no files");
  const std::string source = original.files.at(main).content;
  const auto with_source = [&](std::string text) {
    auto snapshot = std::make_shared<Snapshot>(original);
    snapshot->files[main].content = std::move(text);
    return Submission{
        .location = reference.path, .language = reference.language, .entry = reference.entry, .snapshot = snapshot};
  };
  const std::optional<Dialect> dialect = dialect_of(original.files[main].name);
  Mutants mutants;
  if (dialect) mutants.control = built_plainly(runtime.executor(problem), with_source(source));
  const std::vector<TimedTest> tests =
      mutants.control ? time_tests(runtime, problem, *mutants.control) : std::vector<TimedTest>();
  if (!dialect || tests.empty()) {
    check_answers(runtime, problem);
    log_note(reference.path.string() + ": no mutants are made, as " +
             (dialect ? "it passes no test as a submission" : "it is not in C, C++, Java or Python"));
    return {};
  }
  mutants.slowest_test = tests.back().time;

  std::vector<Mutation> mutations = find_mutations(source, *dialect);
  mutants.possible = mutations.size();
  const bool builds_quickly = *dialect == Dialect::python || original.files[main].name.ends_with(".c");
  mutations.resize(
      std::min(mutations.size(), static_cast<std::size_t>(std::ceil(effort * (builds_quickly ? 200 : 40)))));
  std::vector<std::optional<Solution>> accepted(mutations.size());
  std::atomic<std::size_t> tried = 0;
  std::atomic<std::size_t> count = 0;
  const Progress progress(runtime.observer);
  runtime.for_each(problem, mutations.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    if (Clock::now() >= deadline && index > 0) return;
    ++tried;
    progress.show(static_cast<double>(index) / static_cast<double>(mutations.size()), "trying mutants on the tests");
    const std::optional<Solution> mutant = built_plainly(executor, with_source(mutated(source, mutations[index])));
    count += mutant ? 1 : 0;
    if (mutant && passes(executor, tests, *mutant)) accepted[index] = mutant;
  });
  mutants.untried = mutants.possible - tried;
  mutants.built = count;
  for (std::size_t index = 0; index < mutations.size(); ++index) {
    if (const std::optional<Solution>& mutant = accepted[index])
      mutants.accepted.push_back({*mutant, nullptr, mutations[index].kind, changed_line(source, mutations[index])});
  }
  return mutants;
}

}  // namespace gavel
