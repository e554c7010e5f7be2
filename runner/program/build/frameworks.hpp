#pragma once

#include "runner/program/languages/toolchain.hpp"
#include "runner/program/source/source.hpp"

namespace gavel {

// Those that the problem has added to the source.
std::vector<std::string> jars_of(const Source& source);

// Makes the row build and start the source with its unit-test framework. Throws a JudgeError that names the package
// if that is not installed.
void apply_framework(Language& language, const Toolchain& toolchain, const Source& source);

}  // namespace gavel
