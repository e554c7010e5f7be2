#include "runner/author/harden/target_groups.hpp"

#include <algorithm>

#include "runner/model/described_subtasks.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

Zone zone_of(const Problem& problem, std::size_t group, std::size_t last) {
  Zone zone{problem, group, problem.task.scoring.is_scored ? problem.task.groups[group].name : "", last};
  if (!problem.task.scoring.is_scored) return zone;
  TestCase like = problem.task.tests[last];
  // That test may count in other subtasks too.
  if (const InputDescription* scoring = description_with_points(problem); scoring != nullptr && zone.name != "sample") {
    like.name.clear();
    zone.problem.authoring.subtask = subtask_of_group(*scoring, zone.name);
  }
  make_inputs_like(zone.problem, like);
  return zone;
}

}  // namespace

std::vector<Zone> find_zones(const Problem& problem) {
  std::vector<Zone> zones;
  for (std::size_t group = 0; group < problem.task.groups.size(); ++group) {
    const std::vector<Group::Member>& members = problem.task.groups[group].members;
    const auto last = std::ranges::find(members.rbegin(), members.rend(), false, &Group::Member::is_group);
    if (last != members.rend()) zones.push_back(zone_of(problem, group, last->index));
  }
  const Zone widest = zones.back();
  zones.pop_back();
  std::erase_if(zones, [&](const Zone& zone) {
    const bool has_own_arguments =
        stand_in_test(zone.problem).validator_arguments != stand_in_test(widest.problem).validator_arguments;
    return zone.name.starts_with("sample") ||
           (zone.problem.authoring.subtask == widest.problem.authoring.subtask && !has_own_arguments) ||
           (zone.problem.authoring.subtask.empty() && problem.authoring.validators.empty());
  });
  zones.push_back(widest);
  return zones;
}

void add_to_group(Task& task, const Zone& zone, TestCase test) {
  Group& group = task.groups[zone.group];
  group.members.push_back({false, task.tests.size()});
  task.tests.push_back(std::move(test));
  if (group.scoring != Group::Scoring::sum) return;
  double total = 0;
  for (const Group::Member& member : group.members) total += member.is_group ? 0 : task.tests[member.index].points;
  const double factor = total > 0 ? 1 - task.tests.back().points / total : 1;
  for (const Group::Member& member : group.members) {
    if (!member.is_group) task.tests[member.index].points *= factor;
  }
}

}  // namespace gavel
