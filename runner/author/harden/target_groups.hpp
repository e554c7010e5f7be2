#pragma once

#include "runner/model/problem.hpp"

namespace gavel {

// A part of a problem that new tests can go to: all of a pass-fail problem, or one group of a scored one.
struct Zone {
  Problem problem;  // whose stand-in test and subtask are the group's
  std::size_t group = 0;
  std::string name;      // the group's, or empty for the whole problem
  std::size_t last = 0;  // of its tests
};

// The last group is always one. Another is one only if a subtask or validator arguments say what it allows.
std::vector<Zone> find_zones(const Problem& problem);

// Adds a test to the zone's group. If that adds its tests' points up, they share the same total as before.
void add_to_group(Task& task, const Zone& zone, TestCase test);

}  // namespace gavel
