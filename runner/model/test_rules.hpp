#pragma once

#include "runner/model/task.hpp"

namespace gavel {

// What a teacher says of the tests that a pattern matches. Of several, the first that says a thing counts.
struct TestRule {
  std::string pattern;
  std::optional<double> points;  // which they share
  std::optional<bool> visible;
  std::string where;  // "file:line"
};

void set_visibility(Task& task, const std::vector<TestRule>& rules);

// Each test's share of the problem's score. Tests without a rule share what is left of `total`.
std::vector<double> test_shares(const Task& task, const std::vector<TestRule>& rules, std::optional<double> total);

// What the rules give out, if they leave no test to share a rest.
std::optional<double> listed_points(const Task& task, const std::vector<TestRule>& rules);

}  // namespace gavel
