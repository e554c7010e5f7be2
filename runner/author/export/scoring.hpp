#pragma once

#include "runner/model/subtasks.hpp"

// A scored problem's groups, in the terms of the formats that it is written in. What those cannot say is refused.
namespace gavel {

// The groups that hold tests, if the score is their sum. Samples are worth 0.
std::vector<Subtask> subtasks_of(const Problem& problem);

// The same, named as folders of data/. Each is all or nothing, or else a sum of tests that are worth the same.
std::vector<Subtask> kattis_groups_of(const Problem& problem);

}  // namespace gavel
