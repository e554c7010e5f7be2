#pragma once

#include <string>
#include <vector>

#include "runner/model/problem.hpp"

// From what the user typed to loaded problems.
namespace gavel {

// The folders of the built-in problems.
std::vector<fs::path> built_in_folders();

// A package or a plain folder. It may have no tests.
Problem load_problem(const fs::path& path);

// A built-in's name, a folder or an archive that holds one problem or several, or a comma-separated list of those. A
// built-in's name means the built-in even if a folder has that name too, unless that folder is a package. `format`
// names a loader, in place of the one that recognises the folder.
std::vector<Problem> find_problems(const std::string& typed, const std::string& format = {});

// The same, for commands that take exactly one.
Problem find_problem(const std::string& typed, const std::string& format = {});

}  // namespace gavel
