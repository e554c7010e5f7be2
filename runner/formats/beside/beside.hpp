#pragma once

#include "runner/formats/overrides.hpp"

// The tests that a contestant's tools leave beside a program: those of oj, cf-tool, CompetiTest and CPH.
namespace gavel {

// A plain problem of them, which may have no tests. The overrides are only consulted, and not applied. They must say
// whether to use any checker, interactor or output block that lies beside the program.
Problem load_tests_beside(const fs::path& program, const Overrides& overrides);

// An input.spec that lies beside the program or those tests.
std::optional<fs::path> description_beside(const fs::path& program);

// Whether an editor keeps tests for this program in one file.
bool has_test_file(const fs::path& program);

// Adds a test in the form that those have, unless it is among them already. Returns the file that holds its input.
fs::path save_test_beside(const fs::path& program, const std::string& input, const std::optional<std::string>& answer);

}  // namespace gavel
