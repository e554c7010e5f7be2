#pragma once

#include "runner/model/task.hpp"

namespace gavel {

// A scored group of tests, as Polygon and Hydro describe them.
struct Subtask {
  std::string name;
  std::string where;  // "file:line"
  std::vector<std::size_t> tests;
  // With `sum`, the tests have their own points. Otherwise each is worth `points`.
  Group::Scoring scoring = Group::Scoring::min;
  double points = 0;
  std::vector<std::string> required;  // names of others, which may come later
  bool tests_have_points = false;     // whatever the scoring
  bool is_gate = false;               // see Group
};

// Makes the problem a scored one, with these groups, each after those that it requires.
void score_by_subtasks(Task& task, const std::vector<Subtask>& subtasks);

}  // namespace gavel
