#pragma once

#include "runner/base/yaml.hpp"
#include "runner/problem/problem.hpp"

// Finding things in a package's folder.
namespace gavel {

// Throws an InputError if a link anywhere in the folder leads out of it. A package is not trusted, and gavel reads its
// files with the user's rights.
void refuse_escaping_links(const fs::path& folder);

// The file or folder that a YAML value names, relative to the problem's folder. It must exist, inside that folder.
fs::path path_in_package(const Problem& problem, const Yaml& value);

// The Kattis formats ignore names that start with a dot or a dash.
bool is_ignored_name(const fs::path& path);

// A folder's entries that are not ignored, in the order of their bytes. None if it does not exist.
std::vector<fs::path> package_entries(const fs::path& folder);

// The programs that are the entries of a folder. Documents and formats that gavel cannot run are skipped, with a note.
std::vector<ProgramSpec> programs_in(const fs::path& folder, Problem& problem);

}  // namespace gavel
