#pragma once

#include "runner/model/problem.hpp"

namespace gavel {

// The source of a stand-alone C++17 checker that compares as the problem does, in the kattis or the testlib convention.
std::string comparison_as_checker(const Problem& problem, Convention convention);

// The same for a task that its description judges.
std::string description_as_checker(const Task& task, Convention convention);

// Whether every test has the problem's own flags.
bool has_common_flags(const Task& task);

}  // namespace gavel
