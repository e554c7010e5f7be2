#include "runner/author/harden/disagreements.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "runner/author/harden/inputs.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/base/error.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/sandbox/second_run.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostDisagreements = 8;

// Two outputs agree if the checker, with one as the answer, accepts the other.
Disagreement split_on(const ProblemExecutor& executor, const Lineup& lineup, const std::string& input,
                      const std::vector<std::size_t>& suspects) {
  const TestCase settings = stand_in_test(lineup.problem);
  Disagreement split{input};
  std::vector<bool> has_failed;
  for (const std::size_t suspect : suspects) {
    const TestRun run = again_if_in_doubt(
        executor.box,
        [&] { return run_test(executor, {settings, sealed_file(input)}, lineup.suspects[suspect].solution); },
        std::mem_fn(&TestRun::failed_in_doubt));
    if (run.result.verdict == Verdict::JE) throw JudgeError(run.result.message);
    const bool fails = run.result.verdict != Verdict::AC;
    const std::string output =
        fails ? "(" + std::string(to_text(run.result.verdict)) + ")" : read_whole(run.output.get());
    const auto agrees = [&](std::size_t side) {
      const std::string& other = split.sides[side].output;
      if (fails || has_failed[side] || other == output) return other == output;
      return right_or_wrong(executor, test_from_text(settings, input, other), run.output.get()).verdict == Verdict::AC;
    };
    std::size_t side = 0;
    while (side < split.sides.size() && !agrees(side)) ++side;
    if (side == split.sides.size()) {
      split.sides.push_back({output});
      has_failed.push_back(fails);
    }
    split.sides[side].suspects.push_back(suspect);
  }
  std::ranges::stable_sort(split.sides, std::greater(),
                           [](const Disagreement::Side& side) { return side.suspects.size(); });
  return split;
}

// Two that are on different sides here, and have always agreed before.
std::vector<std::size_t> newly_split(const std::vector<Disagreement>& known, const Disagreement& split) {
  std::map<std::size_t, std::string> histories;
  for (const Disagreement& earlier : known) {
    for (std::size_t side = 0; side < earlier.sides.size(); ++side) {
      for (const std::size_t suspect : earlier.sides[side].suspects) histories[suspect] += std::to_string(side) + " ";
    }
  }
  std::map<std::string, std::pair<std::size_t, std::size_t>> first;  // side and suspect, by history
  for (std::size_t side = 0; side < split.sides.size(); ++side) {
    for (const std::size_t suspect : split.sides[side].suspects) {
      const auto& [its_side, other] = first.try_emplace(histories[suspect], side, suspect).first->second;
      if (its_side != side) return {other, suspect};
    }
  }
  return {};
}

}  // namespace

std::vector<Disagreement> find_disagreements(const Lineup& lineup, const HuntOptions& options, std::uint64_t& inputs) {
  const Problem& problem = lineup.problem;
  std::vector<std::size_t> everyone(lineup.suspects.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  InputStream stream(problem, options.seed);
  std::mutex mutex;
  std::vector<Disagreement> known;
  const Clock::time_point started = Clock::now();
  std::atomic<Clock::time_point> last_find = started;
  const auto is_late = [&] { return Clock::now() - started > options.time; };

  const auto try_input = [&](const ProblemExecutor& executor, const std::string& input) {
    Disagreement split = split_on(executor, lineup, input, everyone);
    const std::lock_guard lock(mutex);
    const std::vector<std::size_t> pair = newly_split(known, split);
    if (pair.empty() || known.size() == kMostDisagreements) return;
    const auto keeps = [&](const std::string& smaller) {
      return split_on(executor, lineup, smaller, pair).sides.size() > 1 &&
             !validate(executor, stand_in_test(problem), smaller);
    };
    if (!problem.authoring.descriptions.empty()) {
      split = split_on(executor, lineup,
                       spec::shrink(problem.authoring.descriptions.front()->model(problem.authoring.subtask), input,
                                    {keeps, is_late}),
                       everyone);
    }
    if (split.sides.size() > 1) known.push_back(std::move(split));
    last_find = Clock::now();
  };
  lineup.runtime.sandbox.on_each_box([&](Box& box) {
    const ProblemExecutor executor{box, lineup.runtime.tools, problem};
    const auto is_patient = [&] {
      return !options.patience || Clock::now() - last_find.load() < *options.patience || !stream.has_given_enough();
    };
    do {
      stream.next(executor, [&](const InputStream::Input& input) { try_input(executor, input.text); });
    } while (!is_late() && is_patient() && !stream.has_run_dry());
  });
  inputs = stream.count();
  stream.finish();
  return known;
}

}  // namespace gavel
