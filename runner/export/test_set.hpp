#pragma once

#include <string_view>

#include "runner/problem/problem.hpp"

// Writing tests into a folder that `gavel grade` takes as a problem.
namespace gavel {

// Makes the folder. Throws an InputError if it cannot be written to.
void open_test_set(const fs::path& folder);

// Gives the folder the problem's checker, drivers and limits, without which a right solution could be rejected there.
// A folder inside a package, or one that has its own settings, is left as it is.
void add_problem_settings(const fs::path& folder, const Problem& problem);

// Writes NAME.in and NAME.ans, under another name if that would replace different data. Returns the input's path.
fs::path add_test(const fs::path& folder, const std::string& name, std::string_view input, std::string_view answer);

}  // namespace gavel
