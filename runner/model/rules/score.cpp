#include "runner/model/rules/score.hpp"

#include <algorithm>
#include <span>

namespace gavel {
namespace {

Verdict combine_verdicts(const Group& group, std::span<const Tally> members) {
  constexpr std::array kWorstFirst{Verdict::RTE, Verdict::MLE, Verdict::TLE, Verdict::OLE, Verdict::WA};
  const auto has = [&](Verdict verdict) {
    return std::ranges::find(members, verdict, &Tally::verdict) != members.end();
  };
  if (group.verdicts == Group::Verdicts::always_accept || (group.accept_if_any && has(Verdict::AC))) return Verdict::AC;
  if (group.verdicts == Group::Verdicts::worst_error) {
    const auto* worst = std::ranges::find_if(kWorstFirst, has);
    return worst == kWorstFirst.end() ? Verdict::AC : *worst;
  }
  const auto first = std::ranges::find_if(members, [](const Tally& member) { return member.verdict != Verdict::AC; });
  return first == members.end() ? Verdict::AC : first->verdict;
}

class Walk {
 public:
  Walk(const std::vector<Group>& groups, const TestTally& test_tally, const GraderTally& grader_tally)
      : groups_(groups), test_tally_(test_tally), grader_tally_(grader_tally) {
    evaluation.groups.resize(groups.size());
  }

  Tally visit(std::size_t index) {
    const Group& group = groups_[index];
    for (const std::size_t required : group.required) {
      const std::optional<Tally>& before = evaluation.groups[required];
      if (!before || before->verdict != Verdict::AC) return {before ? before->verdict : Verdict::WA, 0};
    }
    std::vector<Tally> members;
    for (const Group::Member& member : group.members) {
      if (!member.is_group) count(member.index);
      members.push_back(member.is_group ? visit(member.index) : test_tally_(member.index));
      if (members.back().verdict == Verdict::JE) return evaluation.groups[index].emplace(Tally{Verdict::JE, 0});
      const bool earns = group.goes_on_with_points && members.back().score > 0;
      if (members.back().verdict != Verdict::AC && group.stop_on_reject && !earns) break;
      if (members.back().score == group.stop_at_score || (member.is_group && is_shut_gate(member.index))) break;
    }
    const bool graded = group.uses_grader && !members.empty();
    Tally tally = graded ? grader_tally_(group, members) : combine(group, members);
    if (group.rejected_scores_zero && tally.verdict != Verdict::AC) tally.score = 0;
    return evaluation.groups[index].emplace(tally);
  }

  Evaluation evaluation;

 private:
  // A test may be in several groups.
  void count(std::size_t test) {
    if (test >= is_counted_.size()) is_counted_.resize(test + 1);
    if (!is_counted_[test]) evaluation.counted.push_back(test);
    is_counted_[test] = true;
  }

  bool is_shut_gate(std::size_t index) const {
    const std::optional<Tally>& tally = evaluation.groups[index];
    return groups_[index].is_gate && tally && tally->verdict != Verdict::AC;
  }

  const std::vector<Group>& groups_;
  const TestTally& test_tally_;
  const GraderTally& grader_tally_;
  std::vector<bool> is_counted_;
};

}  // namespace

Tally combine(const Group& group, const std::vector<Tally>& members) {
  if (members.empty()) return {};
  const std::span<const Tally> counted = std::span(members).last(group.only_last_counts ? 1 : members.size());
  Tally tally{combine_verdicts(group, counted)};
  for (const Tally& member : counted) tally.score += member.score;
  switch (group.scoring) {
    case Group::Scoring::all_or_nothing:
      tally.score = tally.verdict == Verdict::AC ? group.max_score : 0;
      break;
    case Group::Scoring::sum:
      break;
    case Group::Scoring::min:
      tally.score = std::ranges::min(counted, {}, &Tally::score).score;
      break;
    case Group::Scoring::max:
      tally.score = std::ranges::max(counted, {}, &Tally::score).score;
      break;
    case Group::Scoring::average:
      tally.score /= static_cast<double>(counted.size());
      break;
  }
  // Thirds of 100 must add up to 100.
  tally.score = std::round(tally.score * 1e9) / 1e9;
  return tally;
}

Evaluation evaluate(const std::vector<Group>& groups, const TestTally& test_tally, const GraderTally& grader_tally) {
  Walk walk(groups, test_tally, grader_tally);
  walk.visit(0);
  return std::move(walk.evaluation);
}

}  // namespace gavel
