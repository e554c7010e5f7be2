#pragma once

#include "runner/model/problem.hpp"

// A folder that holds a unit-test suite, or lists of calls.
namespace gavel {

// Whatever else it holds.
bool holds_suite(const fs::path& folder);

// Whether it holds one, and no plain tests.
bool is_suite(const fs::path& folder);

// Only running a suite shows its cases, so that leaves it without tests. Calls become tests at once.
void load_suite(Problem& problem);

// Whether the code names the data file or its folder in a string, or the file is one that a framework looks for.
bool is_used_by_suite(const fs::path& file, std::string_view code);

}  // namespace gavel
