#include "runner/author/harden/disagreements.hpp"

#include <algorithm>
#include <numeric>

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

// An input on which the pair still disagree.
std::string shrunk_for(const Lineup& lineup, const std::vector<std::size_t>& pair, const std::string& input,
                       const Rounds& rounds) {
  const Problem& problem = lineup.problem;
  const ProblemExecutor executor = lineup.runtime.executor(problem);
  double work_left = 1000;
  const auto keeps = [&](const std::string& smaller) {
    work_left -= work_of(smaller.size());
    return split_on(executor, lineup, smaller, pair).sides.size() > 1 &&
           !validate(executor, stand_in_test(problem), smaller);
  };
  return spec::shrink(problem.authoring.descriptions.front()->model(problem.authoring.subtask), input,
                      {keeps, [&] { return work_left <= 0 || rounds.is_late(); }});
}

}  // namespace

Disagreements find_disagreements(const Lineup& lineup, const HuntOptions& options) {
  const Problem& problem = lineup.problem;
  std::vector<std::size_t> everyone(lineup.suspects.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  Rounds rounds(lineup.runtime, problem, options);
  Disagreements found;
  while (const std::optional<std::vector<Rounds::Input>> inputs = rounds.next()) {
    std::vector<Disagreement> splits(inputs->size());
    lineup.runtime.for_each(problem, splits.size(), [&](const ProblemExecutor& executor, std::size_t index) {
      if (!rounds.is_late()) splits[index] = split_on(executor, lineup, (*inputs)[index].text, everyone);
    });
    for (Disagreement& split : splits) {
      if (split.sides.empty()) continue;
      ++found.inputs;
      for (const Suspect& suspect : lineup.suspects)
        rounds.spend(work_to_start(suspect.solution) * work_of(split.input.size()));
      const std::vector<std::size_t> pair = newly_split(found.all, split);
      if (pair.empty() || found.all.size() == kMostDisagreements) continue;
      if (!problem.authoring.descriptions.empty())
        split =
            split_on(lineup.runtime.executor(problem), lineup, shrunk_for(lineup, pair, split.input, rounds), everyone);
      if (split.sides.size() > 1) found.all.push_back(std::move(split));
      rounds.note_find();
    }
  }
  rounds.finish();
  found.is_complete = rounds.is_complete();
  return found;
}

}  // namespace gavel
