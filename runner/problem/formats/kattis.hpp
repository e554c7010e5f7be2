#pragma once

#include "runner/base/yaml.hpp"
#include "runner/problem/problem.hpp"

namespace gavel {

// Loads problem.folder as a Kattis package: legacy, 2025-09, or one of the drafts between them.
void load_kattis(Problem& problem);

// Its tests and groups. The problem's kind and programs must be known.
void load_kattis_data(Problem& problem, const std::string& group_file);
void load_legacy_data(Problem& problem, const Yaml& metadata, CheckerScore checker_score);

// The cases of data/invalid_input, data/invalid_output or data/valid_output.
std::vector<TestCase> load_kattis_cases(Problem problem, const std::string& name);

}  // namespace gavel
