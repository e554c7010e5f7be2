#include <algorithm>

#include "runner/author/verify/verify.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

// Those with points and tests of their own.
std::vector<std::string> scored_groups(const Task& task) {
  std::vector<std::string> names;
  for (const Group& group : task.groups) {
    const bool has_tests = !group.members.empty() && !group.members.front().is_group;
    if (task.scoring.is_scored && has_tests && group.max_score > 0) names.push_back(group.name);
  }
  return names;
}

bool passes_group(const SubmissionResult& result, const std::string& name) {
  const auto group = std::ranges::find(result.groups, name, &GroupResult::name);
  return group != result.groups.end() && group->verdict == Verdict::AC &&
         group->score >= group->max_score.value_or(0) - kScoreNoise;
}

}  // namespace

void verify_subtasks(const Problem& problem, Verification& verification) {
  std::vector<std::string>& warnings = verification.findings.warnings;
  const std::vector<std::string> groups = scored_groups(problem.task);
  for (const auto& description : problem.authoring.descriptions) {
    if (groups.size() >= std::min<std::size_t>(description->subtasks().size(), 2)) continue;
    warnings.push_back(description->name + ": the subtasks have no points, so no score goes by them. Write 'subtask " +
                       description->subtasks().front() +
                       " (30 points): ...' there, or max_score in each data/secret/GROUP/test_group.yaml");
  }
  std::map<std::vector<bool>, std::vector<std::string>> alike;  // by which examples pass them
  for (const std::string& group : groups) {
    std::vector<bool> passes;
    passes.reserve(verification.outcomes.size());
    for (const ExampleOutcome& outcome : verification.outcomes) passes.push_back(passes_group(outcome.result, group));
    alike[passes].push_back(group);
  }
  // Groups without stated bounds may be steps of one scale, and need no example for each.
  const bool has_bounds = std::ranges::any_of(problem.authoring.descriptions,
                                              [](const auto& description) { return !description->subtasks().empty(); });
  std::vector<std::string>& messages = has_bounds ? warnings : verification.findings.notes;
  for (const auto& [passes, names] : alike) {
    if (names.size() > 1)
      messages.push_back("no example submission tells these subtasks apart, by passing one and failing another: " +
                         join(names, ", "));
  }
}

}  // namespace gavel
