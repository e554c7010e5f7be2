#include "runner/problem/problem.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace gavel {
namespace {

constexpr std::array<std::string_view, 8> kConventionNames{"kattis", "testlib", "cms",  "lemon",
                                                           "hustoj", "qduoj",   "dmoj", "auto"};

void visit_programs(auto& problem, const auto& visit) {
  for (auto& checker : problem.checkers) visit(Role::checker, checker);
  if (problem.interactor) visit(Role::interactor, *problem.interactor);
  if (problem.manager) visit(Role::manager, *problem.manager);
  if (problem.grader) visit(Role::grader, *problem.grader);
  if (problem.visualizer) visit(Role::visualizer, *problem.visualizer);
  for (auto& validator : problem.validators) visit(Role::validator, validator);
  for (auto& generator : problem.generators) {
    if (!generator.description) visit(Role::generator, generator.program);
  }
  if (problem.shrinker) visit(Role::shrinker, *problem.shrinker);
  if (problem.reference) visit(Role::reference, *problem.reference);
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

void for_each_program(Problem& problem, const std::function<void(Role, ProgramSpec&)>& visit) {
  visit_programs(problem, visit);
}

void for_each_program(const Problem& problem, const std::function<void(Role, const ProgramSpec&)>& visit) {
  visit_programs(problem, visit);
}

Group pass_fail_group(const std::vector<std::size_t>& tests) {
  Group all{.max_score = 100};
  for (const std::size_t test : tests) all.members.push_back({false, test});
  return all;
}

void make_pass_fail(Problem& problem) {
  for (TestCase& test : problem.tests) test.checker_score = CheckerScore::ignored;
  ignore_scores(problem);
}

void ignore_scores(Problem& problem) {
  problem.groups = {pass_fail_group(every_test(problem))};
  problem.scored = false;
  problem.lower_is_better = false;
  problem.max_score = 100;
}

std::vector<std::size_t> every_test(const Problem& problem) {
  std::vector<std::size_t> tests(problem.tests.size());
  std::iota(tests.begin(), tests.end(), 0);
  return tests;
}

std::vector<std::string> test_names(const Problem& problem) {
  std::vector<std::string> names(problem.tests.size());
  std::ranges::transform(problem.tests, names.begin(), &TestCase::name);
  return names;
}

std::optional<LimitChange> parse_limit_change(std::string_view text) {
  const bool is_factor = text.ends_with('x');
  const std::optional<double> number = parse_number(text.substr(0, text.size() - (is_factor ? 1 : 0)));
  if (!number || *number < 0.001 || *number > (is_factor ? 1000 : 1 << 20)) return std::nullopt;
  return is_factor ? LimitChange{*number} : LimitChange{.value = number};
}

void settle_test_limits(Problem& problem) {
  Limits& limits = problem.limits;
  if (problem.tests.empty() || !limits.time) return;
  for (TestCase& test : problem.tests) {
    test.time_limit = test.time_limit.value_or(*limits.time);
    test.memory_limit = test.memory_limit.value_or(limits.memory);
  }
  limits.time = std::ranges::max(problem.tests, {}, &TestCase::time_limit).time_limit;
  limits.memory = std::ranges::max(problem.tests, {}, &TestCase::memory_limit).memory_limit.value();
  for (TestCase& test : problem.tests) {
    if (test.time_limit == limits.time) test.time_limit.reset();
    if (test.memory_limit == limits.memory) test.memory_limit.reset();
  }
}

bool is_made(const TestCase& test) { return is_file(test.input) && is_file(test.answer); }

TestCase stand_in_test(const Problem& problem) {
  TestCase test = problem.stand_in.value_or(problem.tests.empty() ? TestCase{} : problem.tests.back());
  if (!problem.stand_in) test.name.clear();  // which says what subtasks it is in
  test.input.clear();
  test.answer.clear();
  if (!problem.stand_in) test.saved_answer.clear();
  test.expected_files.clear();
  test.ignores_stdout = false;
  if (!problem.stand_in) test.checker_arguments = problem.checker_arguments;
  test.shared = true;
  test.pass_fail_only = true;
  test.time_limit.reset();
  test.memory_limit.reset();
  return test;
}

TestCase test_with_input(const Problem& problem, std::string_view input) {
  for (const TestCase& test : problem.tests) {
    if (!is_file(test.input) || fs::file_size(test.input) != input.size()) continue;
    if (read_file(test.input, Bytes{input.size()}) != input) continue;
    TestCase found = test;
    if (!is_file(found.answer)) found.answer.clear();
    return found;
  }
  return stand_in_test(problem);
}

double best_score(const Problem& problem, const Group& group) {
  if (group.uses_grader || group.scoring == Group::Scoring::all_or_nothing) return group.max_score;
  std::vector<double> best;
  for (const Group::Member& member : group.members) {
    if (group.only_last_counts) best.clear();
    if (member.is_group) {
      best.push_back(best_score(problem, problem.groups[member.index]));
    } else {
      const TestCase& test = problem.tests[member.index];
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

void set_checker_arguments(Problem& problem, const Arguments& arguments) {
  problem.checker_arguments = arguments;
  for (TestCase& test : problem.tests) test.checker_arguments = arguments;
}

}  // namespace gavel
