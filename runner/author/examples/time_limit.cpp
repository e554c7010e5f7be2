#include "runner/author/examples/time_limit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/model/serialise.hpp"
#include "runner/store/cache_folder.hpp"

namespace gavel {
namespace {

// An example that needs more than this for one test is taken for one that hangs.
constexpr Seconds kLongestRun{30};
// An example that is wrong, but not too slow, gets this many times the limit that the right ones gave.
constexpr double kLeeway = 4;

bool bounds_limit(const Example& example) { return std::ranges::any_of(example.promises, &Promise::fast); }

bool must_pass(const Example& example) {
  return std::ranges::any_of(example.promises, [](const Promise& promise) {
    return promise.fast && promise.tests.empty() && (promise.overall == "AC" || promise.permitted == Arguments{"AC"});
  });
}

// Named after everything that the limit depends on, the machine's speed aside.
fs::path kept_file(const Runtime& runtime, const Problem& problem, const std::vector<Example>& examples) {
  Fingerprint key;
  const Margins& margins = problem.authoring.margins;
  key.add({to_text(margins.accepted), to_text(margins.resolution), hash_of_rules(problem.task)});
  for (const std::size_t test : every_test(problem.task))
    key.add(problem.task.tests[test].name).add(hash_of_test(problem.task, test));
  for (const Example& example : examples) {
    if (!bounds_limit(example)) continue;
    const SolutionSource solution = example_source(runtime, problem.task, example);
    if (solution.refusal.empty()) key.add(runtime.tools.builder().fingerprint(solution.source));
    for (const Promise& promise : example.promises) key.add(promise.fast ? "+" + promise.tests : "");
  }
  return cache_folder() / "time-limits" / key.finish();
}

// Without a cache, the next gavel derives again.
void keep(const fs::path& file, const Derivation& derivation) {
  try {
    save_in_cache(cache_folder(), file, [&](const fs::path& path) {
      write_file(path, fmt::format("{}\n{}\n", derivation.limit.count(), derivation.reason));
    });
  } catch (const std::runtime_error& error) {
    log_warning(std::string("cannot keep the time limit: ") + error.what());
  }
}

class Timer {
 public:
  Timer(const Runtime& runtime, const Problem& problem) : runtime_(runtime), problem_(problem) {}

  void time(const std::vector<Example>& examples, Seconds allowed, bool all_tests) {
    std::vector<Example> on_all;
    for (const Example& example : examples) {
      const std::vector<std::size_t> tests = timed_tests(example);
      if (tests.size() == problem_.task.tests.size()) {
        on_all.push_back(example);
      } else {
        record(example, run_examples(runtime_, problem_, {example}, all_tests, {allowed, tests}).front());
      }
    }
    std::vector<SubmissionResult> results = run_examples(runtime_, problem_, on_all, all_tests, {allowed});
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (record(on_all[i], results[i])) derivation.results[on_all[i].name] = std::move(results[i]);
    }
  }

  Derivation derivation;
  std::string trouble;  // of an example that could not be timed

 private:
  std::vector<std::size_t> timed_tests(const Example& example) const {
    std::vector<std::size_t> tests = every_test(problem_.task);
    std::erase_if(tests, [&](std::size_t test) {
      const auto is_timed = [&](const Promise& promise) {
        return promise.fast && covers(promise, problem_.task.tests[test].name);
      };
      return std::ranges::none_of(example.promises, is_timed);
    });
    return tests;
  }

  bool record(const Example& example, const SubmissionResult& result) {
    const bool too_slow = std::ranges::count(result.tests, Verdict::TLE, &TestResult::verdict) > 0;
    if (result.tests.empty() || too_slow || result.has_judge_error() ||
        (must_pass(example) && result.package_verdict != Verdict::AC)) {
      trouble = fmt::format("{} gets {}: {}", example.name, to_text(result.verdict), result.message);
      log_warning(problem_.task.name + ": left out of the time limit: " + trouble);
      return false;
    }
    const TestResult& run = *slowest_run(result, {});
    if (run.cpu < slowest_) return true;
    slowest_ = run.cpu;
    const Margins& margins = problem_.authoring.margins;
    derivation.limit = margins.resolution * std::max(1.0, std::ceil(run.cpu * margins.accepted / margins.resolution));
    derivation.reason = fmt::format("{} took {:.2f} s on {}, times {}", example.name, run.cpu.count(), run.name,
                                    to_text(margins.accepted));
    return true;
  }

  const Runtime& runtime_;
  const Problem& problem_;
  Seconds slowest_{};
};

}  // namespace

Derivation derive_time_limit(const Runtime& runtime, const Problem& problem, const std::vector<Example>& examples) {
  std::vector<Example> right;
  std::vector<Example> others;
  for (const Example& example : examples) {
    if (bounds_limit(example)) (must_pass(example) ? right : others).push_back(example);
  }
  Timer timer(runtime, problem);
  Derivation& derivation = timer.derivation;
  timer.time(right, kLongestRun, false);
  timer.time(others, derivation.reason.empty() ? kLongestRun : std::min(kLongestRun, kLeeway * derivation.limit), true);
  if (derivation.reason.empty()) {
    throw InputError(problem.info.origin.string() +
                     ": states no time limit, and has no accepted submission that runs here" +
                     (timer.trouble.empty() ? "" : " (" + timer.trouble + ")") + "; give --time-limit");
  }
  std::erase_if(derivation.results, [&](const auto& entry) { return entry.second.cpu() > derivation.limit; });
  keep(kept_file(runtime, problem, examples), derivation);
  return std::move(derivation);
}

Seconds find_time_limit(const Runtime& runtime, const Problem& problem) {
  std::vector<std::string> notes;
  const std::vector<Example> examples = runnable_examples(runtime, problem, notes);
  const fs::path file = kept_file(runtime, problem, examples);
  const std::vector<std::string> lines = split(is_file(file) ? read_file(file, mib(1)) : "", '\n');
  if (const auto kept = parse_number(lines.front()); kept && *kept > 0 && lines.size() > 2) {
    log_note(
        fmt::format("{}: time limit {}, as derived earlier: {}", problem.task.name, to_text(Seconds(*kept)), lines[1]));
    return Seconds(*kept);
  }
  log_note(problem.task.name + ": states no time limit; deriving one from its example submissions, once");
  for (const std::string& note : notes) log_warning(problem.task.name + ": " + note);
  const Derivation derivation = derive_time_limit(runtime, problem, examples);
  log_note(
      fmt::format("{}: time limit {}, derived: {}", problem.task.name, to_text(derivation.limit), derivation.reason));
  return derivation.limit;
}

}  // namespace gavel
