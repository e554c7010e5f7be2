#pragma once

#include "runner/problem/problem.hpp"

namespace gavel {

// Loads problem.folder as pairs of X.in with X.ans or X.out, in natural order, subfolders included.
void load_plain(Problem& problem);

// Whether the file's name makes it an input of a plain folder.
bool is_plain_input(const fs::path& file);

}  // namespace gavel
