#pragma once

#include "runner/base/files.hpp"

namespace gavel {

// Lays out a small Kattis package that works as it is.
void new_problem(const fs::path& folder);

}  // namespace gavel
