#pragma once

#include "runner/problem/problem.hpp"

namespace gavel {

// Loads problem.folder as pairs of X.in with X.ans or X.out, in natural order, subfolders included. A checker and
// Hydro's config.yaml that lie beside them are used.
void load_plain(Problem& problem);

// Whether the folder has a file that only the top folder of one problem would have.
bool has_plain_settings(const fs::path& folder);

// Whether the file's name makes it an input of a plain folder.
bool is_plain_input(const fs::path& file);

}  // namespace gavel
