#include "runner/model/subtasks.hpp"

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

// `placed` maps a subtask to its group, or to 0 while those that it requires are being placed.
std::size_t place(Task& task, const std::vector<Subtask>& all, const Subtask& subtask,
                  std::map<const Subtask*, std::size_t>& placed) {
  if (const auto [known, is_new] = placed.emplace(&subtask, 0); !is_new) {
    if (known->second == 0) throw InputError(subtask.where + ": the group '" + subtask.name + "' depends on itself");
    return known->second;
  }
  Group group{.name = subtask.name,
              .stop_on_reject = subtask.scoring == Group::Scoring::min,
              .goes_on_with_points = true,
              .is_gate = subtask.is_gate,
              .scoring = subtask.scoring};
  if (subtask.scoring == Group::Scoring::max) group.stop_at_score = subtask.points;
  for (const std::string& name : subtask.required) {
    const auto other = std::ranges::find(all, name, &Subtask::name);
    if (other == all.end()) throw InputError(subtask.where + ": there is no group '" + name + "' to depend on");
    group.required.push_back(place(task, all, *other, placed));
  }
  for (const std::size_t test : subtask.tests) {
    group.members.push_back({false, test});
    if (subtask.scoring != Group::Scoring::sum && !subtask.tests_have_points) task.tests[test].points = subtask.points;
  }
  group.max_score = best_score(task, group);
  task.groups.front().members.push_back({true, task.groups.size()});
  task.groups.push_back(std::move(group));
  return placed[&subtask] = task.groups.size() - 1;
}

}  // namespace

void score_by_subtasks(Task& task, const std::vector<Subtask>& subtasks) {
  task.groups = {{.stop_on_reject = false, .scoring = Group::Scoring::sum}};
  std::map<const Subtask*, std::size_t> placed;
  for (const Subtask& subtask : subtasks) place(task, subtasks, subtask, placed);
  task.scoring.is_scored = true;
  task.scoring.max_score = best_score(task, task.groups.front());
}

}  // namespace gavel
