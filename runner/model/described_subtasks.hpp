#pragma once

#include "runner/model/description.hpp"

// Scoring by a description whose `subtask` lines have points.
namespace gavel {

// The problem's description, if its subtasks have points; else null. Throws an InputError for a mistake in one that
// may.
const InputDescription* description_with_points(const Problem& problem);

// If there is such a description, gives the problem a group for each subtask, with every test that fits it. Throws an
// InputError for a test that fits none, a subtask without a test, and a package whose own groups have other points.
void score_by_description(Problem& problem);

// A description's source for a folder with only some of the problem's tests, which cannot be scored by subtasks.
std::string without_points(std::string source);

// The subtask for which score_by_description() has made the group.
std::string subtask_of_group(const InputDescription& description, const std::string& group);

}  // namespace gavel
