#pragma once

#include "runner/problem/problem.hpp"

namespace gavel {

// Loads problem.folder as pairs of inputs and answers, in natural order, subfolders included. A checker that lies
// beside them is used.
void load_plain(Problem& problem);

// Its parts, for formats that add a file of settings to such a folder.
void set_plain_defaults(Problem& problem);
void find_plain_tests(Problem& problem);
void find_plain_checker(Problem& problem);

// Whether the folder has a file that only the top folder of one problem would have.
bool has_plain_settings(const fs::path& folder);

// Whether tests lie in the folder itself, or in a pair of subfolders such as in/ and out/.
bool has_own_tests(const fs::path& folder);

}  // namespace gavel
