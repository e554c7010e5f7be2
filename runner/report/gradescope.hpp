#pragma once

#include "runner/model/results.hpp"

namespace gavel {

// Whether the path is that of one contestant's results.json, and not of a folder with one for each.
bool is_gradescope_file(const fs::path& path);

// What a Gradescope autograder leaves. It shows what a feedback page would.
void write_gradescope(const fs::path& path, const Results& results);

}  // namespace gavel
