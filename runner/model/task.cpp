#include "runner/model/task.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

constexpr std::array<std::string_view, 8> kConventionNames{"kattis", "testlib", "cms",  "lemon",
                                                           "hustoj", "qduoj",   "dmoj", "auto"};

void visit_task_programs(auto& task, const auto& visit) {
  for (auto& checker : task.checking.checkers) visit(Role::checker, checker);
  if (auto* type = std::get_if<Interactive>(&task.type)) visit(Role::interactor, type->interactor);
  if (auto* type = std::get_if<Communication>(&task.type)) visit(Role::manager, type->manager);
  if (task.scoring.grader) visit(Role::grader, *task.scoring.grader);
  if (task.visualizer) visit(Role::visualizer, *task.visualizer);
}

}  // namespace

std::string_view to_text(Convention convention) { return kConventionNames.at(static_cast<std::size_t>(convention)); }

std::optional<Convention> parse_convention(std::string_view text) {
  const auto* found = std::ranges::find(kConventionNames, text);
  if (found == kConventionNames.end()) return std::nullopt;
  return static_cast<Convention>(found - kConventionNames.begin());
}

std::vector<std::string> convention_names() { return {kConventionNames.begin(), kConventionNames.end()}; }

std::string_view to_text(Role role) {
  constexpr std::array kRoles{"checker",         "interactor", "manager",  "grader",   "visualizer",
                              "input validator", "generator",  "shrinker", "reference"};
  return kRoles.at(static_cast<std::size_t>(role));
}

std::string_view to_text(Prompts prompts) { return kDialogueNames.at(static_cast<std::size_t>(prompts)); }

Prompts parse_dialogue(std::string_view text, const std::string& where) {
  const auto* found = std::ranges::find(kDialogueNames, text);
  if (found == kDialogueNames.end())
    throw InputError(where + " takes ignore-prompts, transcript or none, not '" + std::string(text) + "'");
  return static_cast<Prompts>(found - kDialogueNames.begin());
}

const ProgramSpec* interactor_of(const Task& task) {
  return task.is<Interactive>() ? &task.as<Interactive>()->interactor : nullptr;
}

int passes_of(const Task& task) {
  if (task.is<Interactive>()) return task.as<Interactive>()->passes;
  return task.is<MultiPass>() ? task.as<MultiPass>()->passes : 1;
}

std::size_t processes_of(const Task& task) {
  return task.is<Communication>() ? task.as<Communication>()->processes : 1;
}

void for_each_program(Task& task, const std::function<void(Role, ProgramSpec&)>& visit) {
  visit_task_programs(task, visit);
}

void for_each_program(const Task& task, const std::function<void(Role, const ProgramSpec&)>& visit) {
  visit_task_programs(task, visit);
}

Group pass_fail_group(const std::vector<std::size_t>& tests) {
  Group all{.max_score = 100};
  for (const std::size_t test : tests) all.members.push_back({false, test});
  return all;
}

void make_pass_fail(Task& task) {
  for (TestCase& test : task.tests) test.checker_score = CheckerScore::ignored;
  ignore_scores(task);
}

void ignore_scores(Task& task) {
  task.groups = {pass_fail_group(every_test(task))};
  task.scoring.is_scored = false;
  task.scoring.lower_is_better = false;
  task.scoring.max_score = 100;
}

std::vector<std::size_t> every_test(const Task& task) {
  std::vector<std::size_t> tests(task.tests.size());
  std::iota(tests.begin(), tests.end(), 0);
  return tests;
}

std::vector<std::string> test_names(const Task& task) {
  std::vector<std::string> names(task.tests.size());
  std::ranges::transform(task.tests, names.begin(), &TestCase::name);
  return names;
}

std::optional<LimitChange> parse_limit_change(std::string_view text) {
  const bool is_factor = text.ends_with('x');
  const std::optional<double> number = parse_number(text.substr(0, text.size() - (is_factor ? 1 : 0)));
  if (!number || *number < 0.001 || *number > (is_factor ? 1000 : 1 << 20)) return std::nullopt;
  return is_factor ? LimitChange{*number} : LimitChange{.value = number};
}

void settle_test_limits(Task& task) {
  Limits& limits = task.limits;
  if (task.tests.empty() || !limits.time) return;
  for (TestCase& test : task.tests) {
    test.time_limit = test.time_limit.value_or(*limits.time);
    test.memory_limit = test.memory_limit.value_or(limits.memory);
  }
  limits.time = std::ranges::max(task.tests, {}, &TestCase::time_limit).time_limit;
  limits.memory = std::ranges::max(task.tests, {}, &TestCase::memory_limit).memory_limit.value();
  for (TestCase& test : task.tests) {
    if (test.time_limit == limits.time) test.time_limit.reset();
    if (test.memory_limit == limits.memory) test.memory_limit.reset();
  }
}

bool is_made(const TestCase& test) { return is_file(test.input) && is_file(test.answer); }

double best_score(const Task& task, const Group& group) {
  if (group.uses_grader || group.scoring == Group::Scoring::all_or_nothing) return group.max_score;
  std::vector<double> best;
  for (const Group::Member& member : group.members) {
    if (group.only_last_counts) best.clear();
    if (member.is_group) {
      best.push_back(best_score(task, task.groups[member.index]));
    } else {
      const TestCase& test = task.tests[member.index];
      best.push_back(test.points_are_maximum ? std::max(test.points, test.reject_points) : HUGE_VAL);
    }
  }
  if (best.empty()) return 0;
  double score = std::accumulate(best.begin(), best.end(), 0.0);
  if (group.scoring == Group::Scoring::min) score = std::ranges::min(best);
  if (group.scoring == Group::Scoring::max) score = std::ranges::max(best);
  if (group.scoring == Group::Scoring::average) score /= static_cast<double>(best.size());
  return std::min(std::round(score * 1e9) / 1e9, group.max_score);
}

void set_checker_arguments(Task& task, const Arguments& arguments) {
  task.checking.arguments = arguments;
  for (TestCase& test : task.tests) test.checker_arguments = arguments;
}

}  // namespace gavel
