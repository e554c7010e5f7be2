#include "runner/author/export/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/export.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/described_subtasks.hpp"

namespace gavel {
namespace {

using Scoring = Group::Scoring;

// A group without tests is not written, so what it requires takes its place.
void add_requirements(const Problem& problem, const Group& group, std::vector<std::string>& names) {
  for (const std::size_t index : group.required) {
    const Group& required = problem.task.groups[index];
    if (required.members.empty()) {
      add_requirements(problem, required, names);
    } else if (std::ranges::count(names, required.name) == 0) {
      names.push_back(required.name);
    }
  }
}

// Cuts a sum wherever the tests' points change.
std::vector<Subtask> even_parts(const Problem& problem, Subtask whole) {
  if (whole.scoring == Scoring::max) refuse_export(problem, "the rule of the group " + whole.name);
  if (whole.tests.size() == 1 || whole.points == 0) whole.scoring = Scoring::min;
  if (whole.scoring == Scoring::min) return {whole};
  std::vector<Subtask> parts;
  for (const std::size_t test : whole.tests) {
    const double points = problem.task.tests[test].points;
    if (parts.empty() || points != problem.task.tests[parts.back().tests.back()].points)
      parts.push_back({.name = whole.name, .scoring = Scoring::sum, .required = whole.required});
    parts.back().tests.push_back(test);
    parts.back().points = std::round(points * static_cast<double>(parts.back().tests.size()) * 1e9) / 1e9;
  }
  return parts;
}

}  // namespace

std::vector<Subtask> subtasks_of(const Problem& problem) {
  if (problem.task.groups.front().rejected_scores_zero) refuse_export(problem, "its legacy rules for scoring");
  if (!problem.task.scoring.max_score) refuse_export(problem, "its unbounded score");
  std::vector<Subtask> subtasks;
  std::vector<std::string> gates;
  for (const Group& group : problem.task.groups) {
    if (group.members.empty()) continue;
    const bool has_groups = group.members.front().is_group;
    if ((has_groups && group.scoring != Scoring::sum) || ((has_groups || group.is_gate) && !group.required.empty()))
      refuse_export(problem, "the rule of the group " + group.name);
    if (has_groups) continue;
    Subtask& subtask = subtasks.emplace_back(
        Subtask{.name = group.name,
                .scoring = group.scoring == Scoring::all_or_nothing ? Scoring::min : group.scoring,
                .points = group.stop_at_score.value_or(group.max_score),
                .required = gates,
                .tests_have_points = group.scoring != Scoring::all_or_nothing});
    for (const Group::Member& member : group.members) subtask.tests.push_back(member.index);
    add_requirements(problem, group, subtask.required);
    if (group.is_gate) gates.push_back(group.name);
  }
  return subtasks;
}

std::vector<Subtask> kattis_groups_of(const Problem& problem) {
  std::vector<Subtask> groups;
  for (const Subtask& subtask : subtasks_of(problem))
    std::ranges::move(even_parts(problem, subtask), std::back_inserter(groups));
  const auto folder_of = [&](std::vector<Subtask>::const_iterator group) {
    if (description_with_points(problem) != nullptr) return (group->name == "sample" ? "" : "secret/") + group->name;
    if (has_data_folder(problem)) return group->name;
    return fmt::format("secret/group{:0{}}", group - groups.begin() + 1, std::to_string(groups.size()).size());
  };
  std::vector<Subtask> named;
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    named.push_back(*group);
    named.back().name = folder_of(group);
    for (std::string& name : named.back().required) {
      const auto required = std::ranges::find(groups, name, &Subtask::name);
      if (required->scoring != Scoring::min) refuse_export(problem, "a dependency on " + name + ", whose tests add up");
      name = folder_of(required);
    }
  }
  return named;
}

}  // namespace gavel
