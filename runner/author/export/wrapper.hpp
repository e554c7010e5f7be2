#pragma once

#include "runner/model/problem.hpp"

// Making Kattis validators of programs that accept by an exit code of 0.
namespace gavel {

// It must be one file of C++ or Python, besides headers, and give no partial scores.
bool can_wrap_checker(const Task& task, const ProgramSpec& checker);

// Whether its source holds any of the words by which its convention gives a part of a test's points.
bool may_give_points(const Task& task, const ProgramSpec& checker);

// Writes it into `folder`, with a run script and any build script.
void write_wrapped_checker(const Task& task, const ProgramSpec& checker, const fs::path& folder);

// The same for an input validator. Returns false, and writes nothing, unless it is one such file.
bool write_wrapped_validator(const Task& task, const ProgramSpec& validator, const fs::path& folder);

}  // namespace gavel
