#pragma once

#include "runner/model/problem.hpp"

// LemonLime's contests, in which one .cdf file describes all the tasks.
namespace gavel {

bool is_lemon_contest(const fs::path& folder);
// The contest's folder, given its .cdf file. Throws an InputError if the tests' folder is not there.
fs::path lemon_folder_of(const fs::path& file);
std::vector<std::string> lemon_task_names(const fs::path& folder);

// The task that has the problem's name.
void load_lemon(Problem& problem);

}  // namespace gavel
