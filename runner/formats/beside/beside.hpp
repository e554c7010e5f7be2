#pragma once

#include "runner/formats/overrides.hpp"

// The tests that a contestant's tools leave beside a program: those of oj, cf-tool, CompetiTest and CPH.
namespace gavel {

// A plain problem of them, which may have no tests, with any description that lies there.
// The overrides are only consulted, and not applied.
Problem load_tests_beside(const fs::path& program, const Overrides& overrides);

// Whether an editor keeps tests for this program in one file.
bool has_test_file(const fs::path& program);

// Adds a test in the form that those have, unless it is among them already. Returns the file that holds its input.
fs::path save_test_beside(const fs::path& program, const std::string& input, const std::optional<std::string>& answer);

}  // namespace gavel
