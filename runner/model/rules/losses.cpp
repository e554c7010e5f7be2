#include "runner/model/rules/losses.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace gavel {
namespace {

class Ledger {
 public:
  Ledger(const Task& task, const Evaluation& evaluation, const TestTally& test_tally)
      : task_(task), tallies_(evaluation.groups), test_tally_(test_tally), counted_(task.tests.size()) {
    for (const std::size_t test : evaluation.counted) counted_[test] = true;
  }

  void collect(std::size_t group, std::vector<Loss>& losses) const {
    const double lost = lost_by(group);
    if (lost <= kScoreNoise) return;
    if (is_sum_of_subgroups(group)) {
      for (const Group::Member& member : scored_members(group)) {
        if (member.is_group) collect(member.index, losses);
      }
    } else if (group > 0 && std::isfinite(lost)) {
      const std::optional<std::size_t> blocker = blocker_of(group);
      losses.push_back({.group = task_.groups[group].name,
                        .points = lost,
                        .max_score = worth(group),
                        .needs = blocker ? task_.groups[*blocker].name : "",
                        .test = culprit(group)});
    }
  }

 private:
  std::span<const Group::Member> scored_members(std::size_t index) const {
    const Group& group = task_.groups[index];
    return std::span(group.members).last(group.only_last_counts && !group.members.empty() ? 1 : group.members.size());
  }

  double worth(std::size_t index) const {
    const Group& group = task_.groups[index];
    return std::isinf(group.max_score) ? best_score(task_, group) : group.max_score;
  }

  double lost_by(std::size_t group) const { return worth(group) - tallies_[group].value_or(Tally{}).score; }

  // Beside a group without a bound, others may still have one.
  bool is_sum_of_subgroups(std::size_t group) const {
    if (!tallies_[group]) return false;
    double sum = 0;
    for (const Group::Member& member : scored_members(group)) sum += member.is_group ? lost_by(member.index) : 0;
    return std::isinf(sum) ? std::isinf(lost_by(group)) : std::abs(sum - lost_by(group)) <= kScoreNoise;
  }

  // Why a group was not run: one that it requires failed, or judging stopped at an earlier one.
  std::optional<std::size_t> blocker_of(std::size_t group) const {
    if (tallies_[group]) return std::nullopt;
    for (const std::size_t required : task_.groups[group].required) {
      if (!tallies_[required] || tallies_[required]->verdict != Verdict::AC) return required;
    }
    for (const Group& parent : task_.groups) {
      std::optional<std::size_t> last_run;
      for (const Group::Member& member : parent.members) {
        if (member.is_group && member.index == group) return last_run;
        if (member.is_group && tallies_[member.index]) last_run = member.index;
      }
    }
    return std::nullopt;
  }

  // The first of the failed tests that lost most.
  std::optional<std::size_t> culprit(std::size_t group) const {
    if (const std::optional<std::size_t> blocker = blocker_of(group)) return culprit(*blocker);
    if (!tallies_[group]) return std::nullopt;
    const auto cost = [&](std::size_t test) { return task_.tests[test].points - test_tally_(test).score; };
    std::optional<std::size_t> worst;
    for (const Group::Member& member : scored_members(group)) {
      const std::optional<std::size_t> test = member.is_group ? culprit(member.index) : member.index;
      if (!test || !counted_[*test] || test_tally_(*test).verdict == Verdict::AC) continue;
      if (!worst || cost(*test) > cost(*worst) + kScoreNoise) worst = test;
    }
    return worst;
  }

  const Task& task_;
  const std::vector<std::optional<Tally>>& tallies_;
  const TestTally& test_tally_;
  std::vector<bool> counted_;
};

}  // namespace

std::vector<Loss> find_losses(const Task& task, const Evaluation& evaluation, const TestTally& test_tally) {
  std::vector<Loss> losses;
  if (!task.scoring.is_scored || task.scoring.lower_is_better || evaluation.total().verdict == Verdict::JE)
    return losses;
  Ledger(task, evaluation, test_tally).collect(0, losses);
  std::ranges::stable_sort(losses, std::greater(), [](const Loss& loss) { return std::round(loss.points * 1e6); });
  return losses;
}

}  // namespace gavel
