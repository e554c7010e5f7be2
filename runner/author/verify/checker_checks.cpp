#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/author/verify/damage.hpp"
#include "runner/author/verify/verify.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/model/rules/points.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostDamagedTests = 6;
constexpr std::size_t kDamagedPlaces = 5;
constexpr std::size_t kMostTrialsShown = 5;
// Once the tests that are taken add up to this, no more are.
constexpr Bytes kEnoughToDamage = kib(256);
constexpr Bytes kLargestDamaged = mib(4);

struct Trial {
  const TestCase* test;
  DamagedAnswer output;
  CheckResult jurys;  // of the answer as it is
  CheckResult result{};

  bool is_failure() const { return result.verdict == Verdict::JE; }
  // A checker that scores may well accept a worse answer.
  bool is_accepted() const {
    return result.verdict == Verdict::AC && result.score == jurys.score && result.share == jurys.share;
  }
  std::string text() const {
    return fmt::format("{}: \"{}\" ({})", test->name, excerpt(join(split_words(output.text), " "), 60), output.change);
  }
};

CheckResult judge_text(const Executor& executor, const TestCase& test, std::string_view output) {
  CheckResult result = check_output(executor, open_test(test), sealed_file(output).get());
  award_points(executor.task, test, result);
  return result;
}

// From the smallest tests whose answers differ and are accepted, the shortest output first.
std::vector<Trial> plan_trials(const Executor& executor, std::vector<TestCase>& tests) {
  const auto size_of_test = [](const TestCase& test) { return fs::file_size(test.input) + fs::file_size(test.answer); };
  std::ranges::stable_sort(tests, {}, size_of_test);
  std::vector<Trial> trials;
  std::set<std::string> answers;
  Bytes total;
  for (const TestCase& test : tests) {
    total.count += size_of_test(test);
    if (answers.size() == kMostDamagedTests || total > (trials.empty() ? kLargestDamaged : kEnoughToDamage)) break;
    const std::string answer = read_file(test.answer, kLargestDamaged);
    if (answers.contains(answer)) continue;
    const CheckResult jurys = judge_text(executor, test, answer);
    if (jurys.verdict != Verdict::AC) continue;
    answers.insert(answer);
    for (DamagedAnswer& output : damage(read_start(open_file(test.input).get(), kib(1)), answer, kDamagedPlaces))
      trials.push_back({&test, std::move(output), jurys});
  }
  std::ranges::stable_sort(trials, {}, [](const Trial& trial) { return trial.output.text.size(); });
  return trials;
}

void show_first(std::vector<std::string> messages, std::vector<std::string>& to) {
  if (messages.size() > kMostTrialsShown) {
    messages[kMostTrialsShown - 1] += fmt::format(" (and {} more)", messages.size() - kMostTrialsShown);
    messages.resize(kMostTrialsShown);
  }
  to.insert(to.end(), messages.begin(), messages.end());
}

}  // namespace

void try_damaged_answers(const Runtime& runtime, const Problem& problem, std::vector<TestCase> tests,
                         Findings& findings) {
  std::vector<Trial> trials = plan_trials(runtime.executor(problem), tests);
  if (trials.empty()) {
    return findings.notes.push_back("no answer was damaged, as none that is accepted has any text and is under " +
                                    to_text(kLargestDamaged) + " with its input");
  }
  const Progress progress(runtime.observer);
  runtime.for_each(problem, trials.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    progress.show(static_cast<double>(index) / static_cast<double>(trials.size()), "checking damaged answers");
    trials[index].result = judge_text(executor, *trials[index].test, trials[index].output.text);
  });
  std::vector<std::string> failures;
  std::vector<std::string> accepted;
  std::set<const TestCase*> damaged;
  for (const Trial& trial : trials) {
    damaged.insert(trial.test);
    if (trial.is_failure()) failures.push_back(trial.text() + ": " + trial.result.message);
    if (trial.is_accepted()) accepted.push_back("is this right? The checker accepts " + trial.text());
  }
  findings.checked.push_back(fmt::format("the checker on {} to {}, of which it accepts {}",
                                         plural(trials.size(), "damaged answer"), plural(damaged.size(), "test"),
                                         accepted.size()));
  show_first(std::move(failures), findings.faults);
  show_first(std::move(accepted), findings.notes);
}

}  // namespace gavel
