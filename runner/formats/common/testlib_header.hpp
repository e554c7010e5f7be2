#pragma once

#include "runner/model/problem.hpp"

namespace gavel {

// Gives each program that includes testlib.h, and lacks one, the nearest: beside it, or in a folder above it up to the
// problem's. gavel has no copy of its own.
void attach_testlib_header(Problem& problem);

// Whether the C++ code of this file or folder includes testlib.h.
bool includes_testlib(const fs::path& program);

// Whether the program is built on a testlib.h that has not been changed to exit as Kattis programs do.
bool exits_as_testlib(const Problem& problem, const ProgramSpec& program);

}  // namespace gavel
