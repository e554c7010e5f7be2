#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/author/examples/promises.hpp"
#include "runner/author/examples/time_limit.hpp"
#include "runner/author/verify/verify.hpp"
#include "runner/base/error.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

class ExampleChecks {
 public:
  ExampleChecks(const Runtime& runtime, const Problem& problem, Seconds limit, Findings& findings)
      : runtime_(runtime),
        problem_(problem),
        findings_(findings),
        derived_(!problem.task.limits.time),
        limit_(limit),
        margin_findings_(problem.authoring.standards.margins_are_rules ? findings.faults : findings.warnings) {}

  void check(ExampleOutcome& outcome) {
    const Example& example = outcome.example;
    SubmissionResult& result = outcome.result;
    if (example.promises.empty()) findings_.warnings.push_back(example.name + ": nothing says what it should get");
    std::optional<std::string> fault = first_fault(example, result);
    if (fault && !result.tests.empty() && !ran_everywhere(result) && may_be_mended_by_more_tests(example)) {
      result = run(example, {limit_}, true);
      fault = first_fault(example, result);
    }
    if (fault && is_kept_with_extra_time(example, result)) {
      findings_.warnings.push_back(example.name + ": as promised only with the safety margin added to the time limit");
      return;
    }
    outcome.as_promised = !fault;
    if (fault && is_meant_to_pass(example) && result.verdict == Verdict::WA && uses_default_comparison(problem_.task))
      *fault += "; " + std::string(kCheckerAdvice);
    if (fault) return findings_.faults.push_back(example.name + ": " + *fault);
    for (const Promise& promise : example.promises) {
      if (promise.fast && !derived_) check_fast(example, promise, result);
      if (promise.slow) check_slow(example, promise, result);
      if (promise.overall == "AC" && !promise.not_full_score && problem_.task.scoring.max_score &&
          !has_full_score(problem_.task, result)) {
        findings_.warnings.push_back(example.name + ": accepted, but with only " + to_text(*result.score) + " points");
      }
    }
    note_lone_catch(example, result);
  }

 private:
  SubmissionResult run(const Example& example, const Probe& probe, bool all_tests) const {
    return run_examples(runtime_, problem_, {example}, all_tests, probe).front();
  }

  bool ran_everywhere(const SubmissionResult& result) const {
    return result.tests.size() == problem_.task.tests.size();
  }

  bool may_be_mended_by_more_tests(const Example& example) const {
    return std::ranges::any_of(example.promises, [&](const Promise& promise) {
      return !promise.required.empty() ||
             (!problem_.task.scoring.is_scored && (promise.overall == "TLE" || promise.overall == "RTE"));
    });
  }

  std::optional<std::string> first_fault(const Example& example, const SubmissionResult& result) const {
    const auto allows_ce = [](const Promise& promise) { return std::ranges::count(promise.endings, "CE") > 0; };
    if (result.verdict == Verdict::CE && std::ranges::any_of(example.promises, allows_ce)) return std::nullopt;
    if (result.verdict == Verdict::CE) return "does not compile: " + result.message;
    if (result.verdict == Verdict::JE) return "cannot be judged: " + result.message;
    if (const auto failed = std::ranges::find(result.tests, Verdict::JE, &TestResult::verdict);
        failed != result.tests.end()) {
      return "cannot be judged: " + failed->name + ": " + failed->message;
    }
    for (const Promise& promise : example.promises) {
      const auto is_covered = [&](const TestCase& test) { return covers(promise, test.name); };
      if (std::ranges::none_of(problem_.task.tests, is_covered) && promise.tests != "sample") {
        return promise.source + " names '" + promise.tests + "', which matches no test";
      }
      if (const auto fault = broken_promise(problem_.task, promise, result)) return promise.source + " " + *fault;
      if (!promise.message.empty() && !checker_says(example, promise)) {
        return promise.source + " promises the message '" + promise.message + "', which the checker never gives";
      }
    }
    return std::nullopt;
  }

  // Results keep only the start of a rejection's message, so this runs the tests again.
  bool checker_says(const Example& example, const Promise& promise) const {
    ProblemExecutor executor = runtime_.executor(problem_);
    executor.times.solution = limit_;
    const SolutionSource source = example_source(runtime_, problem_.task, example);
    const Solution solution{build_solution(executor, source).program, source.profile};
    return solution.program && std::ranges::any_of(problem_.task.tests, [&](const TestCase& test) {
             if (!covers(promise, test.name)) return false;
             const auto attempt = [&] { return run_test(executor, open_test(test), solution); };
             const CheckResult heard =
                 again_if_in_doubt(executor.box, attempt, std::mem_fn(&TestRun::failed_in_doubt)).result;
             return contains(heard.judge_message, promise.message) || contains(heard.message, promise.message);
           });
  }

  // problemtools allows this of legacy packages, so published ones rely on it.
  bool is_kept_with_extra_time(const Example& example, const SubmissionResult& result) const {
    const auto is_legacy = [](const Promise& promise) { return !promise.overall.empty() && !promise.slow; };
    return result.package_verdict == Verdict::TLE && std::ranges::any_of(example.promises, is_legacy) &&
           !first_fault(example, run(example, {limit_ * problem_.authoring.margins.too_slow}, false));
  }

  void check_fast(const Example& example, const Promise& promise, const SubmissionResult& result) {
    const TestResult* slowest = slowest_run(result, promise);
    if (slowest == nullptr || slowest->cpu * problem_.authoring.margins.accepted <= limit_ ||
        problem_.authoring.margins.accepted <= 1)
      return;
    add_once(fmt::format("{}: takes {:.2f} s on {}, and the time limit of {} should be {} times that", example.name,
                         slowest->cpu.count(), slowest->name, to_text(limit_),
                         to_text(problem_.authoring.margins.accepted)));
  }

  void check_slow(const Example& example, const Promise& promise, const SubmissionResult& result) {
    const Seconds wanted = limit_ * problem_.authoring.margins.too_slow;
    const TestResult* slowest = slowest_run(result, promise);
    if (slowest == nullptr || slowest->cpu >= wanted || problem_.authoring.margins.too_slow <= 1) return;
    // Runs are stopped soon after the limit. Those that ran out of time are the likeliest to take long enough, and
    // then come those that were never made.
    std::vector<std::size_t> likely;
    for (std::size_t index = 0; index < problem_.task.tests.size(); ++index) {
      const TestCase& test = problem_.task.tests[index];
      const auto found = std::ranges::find(result.tests, test.name, &TestResult::name);
      if (!covers(promise, test.name)) continue;
      if (found == result.tests.end()) likely.push_back(index);
      if (found != result.tests.end() && found->verdict == Verdict::TLE) likely.insert(likely.begin(), index);
    }
    Seconds longest{};
    for (const std::size_t index : likely) {
      const SubmissionResult again = run(example, {wanted, std::vector{index}}, false);
      if (again.verdict == Verdict::TLE) return;
      longest = std::max(longest, again.cpu());
    }
    add_once(fmt::format("{}: takes at most {:.2f} s, and should take {} times the time limit of {}", example.name,
                         longest.count(), to_text(problem_.authoring.margins.too_slow), to_text(limit_)));
  }

  void add_once(std::string message) {
    if (std::ranges::count(margin_findings_, message) == 0) margin_findings_.push_back(std::move(message));
  }

  void note_lone_catch(const Example& example, const SubmissionResult& result) {
    if (!ran_everywhere(result) || result.tests.size() < 2) return;
    std::set<fs::path> inputs;
    std::string name;
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::AC) continue;
      inputs.insert(fs::canonical(std::ranges::find(problem_.task.tests, test.name, &TestCase::name)->input));
      if (name.empty()) name = test.name;
    }
    if (inputs.size() == 1) findings_.notes.push_back(example.name + ": only one test catches it: " + name);
  }

  const Runtime& runtime_;
  const Problem& problem_;
  Findings& findings_;
  bool derived_;  // from these examples, so that the margin below the limit holds already
  Seconds limit_;
  std::vector<std::string>& margin_findings_;
};

}  // namespace

void verify_examples(const Runtime& runtime, const Problem& problem, bool quick, Verification& verification) {
  Findings& findings = verification.findings;
  const std::vector<Example> examples = runnable_examples(runtime, problem, findings.warnings);
  if (std::ranges::none_of(examples, is_meant_to_pass)) {
    (problem.authoring.standards.needs_accepted_example ? findings.faults : findings.warnings)
        .emplace_back("no accepted submission was run");
  }
  std::map<std::string, SubmissionResult> results;
  std::optional<Seconds>& limit = verification.time_limit = problem.task.limits.time;
  if (!limit) {
    try {
      Derivation derivation = derive_time_limit(runtime, problem, examples);
      limit = derivation.limit;
      findings.checked.push_back("derived the time limit: " + derivation.reason);
      results = std::move(derivation.results);
    } catch (const InputError& error) {
      findings.faults.emplace_back(error.what());
      return;
    }
  }
  std::erase_if(results,
                [&](const auto& entry) { return !quick && entry.second.tests.size() < problem.task.tests.size(); });
  std::vector<Example> to_run = examples;
  std::erase_if(to_run, [&](const Example& example) { return results.contains(example.name); });
  for (SubmissionResult& result : run_examples(runtime, problem, to_run, !quick, {limit})) {
    const std::string name = result.submission.path;
    results[name] = std::move(result);
  }

  ExampleChecks checks(runtime, problem, *limit, findings);
  std::vector<ExampleOutcome>& outcomes = verification.outcomes;
  outcomes.reserve(examples.size());
  for (const Example& example : examples)
    checks.check(outcomes.emplace_back(ExampleOutcome{example, results[example.name]}));
  findings.checked.push_back(fmt::format("{} of {} got what was promised",
                                         std::ranges::count_if(outcomes, &ExampleOutcome::as_promised),
                                         plural(outcomes.size(), "example submission")));
}

}  // namespace gavel
