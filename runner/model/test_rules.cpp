#include "runner/model/test_rules.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/model/examples.hpp"

namespace gavel {
namespace {

constexpr double kUsualTotal = 100;

// For each test, the rule that gives its points, or null.
std::vector<const TestRule*> point_rules(const Task& task, const std::vector<TestRule>& rules) {
  std::vector<const TestRule*> found;
  for (const TestCase& test : task.tests) {
    const auto rule = std::ranges::find_if(
        rules, [&](const TestRule& one) { return one.points && matches_pattern(one.pattern, test.name); });
    found.push_back(rule == rules.end() ? nullptr : &*rule);
  }
  return found;
}

double sum_of(const std::vector<TestRule>& rules) {
  double sum = 0;
  for (const TestRule& rule : rules) sum += rule.points.value_or(0);
  return sum;
}

}  // namespace

void set_visibility(Task& task, const std::vector<TestRule>& rules) {
  for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
    bool matched = false;
    for (TestCase& test : task.tests) {
      if (!matches_pattern(rule->pattern, test.name)) continue;
      matched = true;
      test.shared = rule->visible.value_or(test.shared);
    }
    if (matched) continue;
    throw InputError(rule->where + ": no test of " + task.name + " matches '" + rule->pattern + "'." +
                     suggestion(rule->pattern, test_names(task)));
  }
}

std::optional<double> listed_points(const Task& task, const std::vector<TestRule>& rules) {
  const std::vector<const TestRule*> found = point_rules(task, rules);
  return found.empty() || std::ranges::count(found, nullptr) > 0 ? std::nullopt : std::optional(sum_of(rules));
}

std::vector<double> test_shares(const Task& task, const std::vector<TestRule>& rules, std::optional<double> total) {
  const std::vector<const TestRule*> found = point_rules(task, rules);
  for (const TestRule& rule : rules) {
    if (rule.points && std::ranges::count(found, &rule) == 0)
      throw InputError(rule.where + ": every test that '" + rule.pattern +
                       "' matches has its points from a line above");
  }
  const double listed = sum_of(rules);
  const bool all_listed = std::ranges::count(found, nullptr) == 0;
  const double whole = total.value_or(all_listed ? listed : kUsualTotal);
  if (whole <= 0 || listed > whole + 1e-6 || (all_listed && listed < whole - 1e-6)) {
    throw InputError(rules.front().where + ": the tests of " + task.name + " are given " + to_text(listed) +
                     " points, but the problem is worth " + to_text(whole));
  }
  std::map<const TestRule*, double> sharers;
  for (const TestRule* rule : found) ++sharers[rule];
  std::vector<double> shares;
  shares.reserve(found.size());
  for (const TestRule* rule : found)
    shares.push_back((rule != nullptr ? rule->points.value_or(0) : std::max(whole - listed, 0.0)) / whole /
                     sharers[rule]);
  return shares;
}

}  // namespace gavel
