#pragma once

#include "runner/base/yaml.hpp"
#include "runner/model/examples.hpp"

namespace gavel {

bool is_kattis_package(const fs::path& folder);

// Loads problem.folder as a Kattis package: legacy, 2025-09, or one of the drafts between them.
void load_kattis(Problem& problem);

// Its tests and groups. The problem's kind and programs must be known.
void load_kattis_data(Problem& problem, const std::string& group_file);
void load_legacy_data(Problem& problem, const Yaml& metadata, CheckerScore checker_score);

// The cases of data/invalid_input, data/invalid_output or data/valid_output.
std::vector<TestCase> load_kattis_cases(Problem problem, const std::string& name);

// The programs in submissions/, with what their folders and submissions.yaml promise.
std::vector<Example> kattis_examples(const Problem& problem, std::vector<std::string>& notes);
std::vector<ProgramCase> kattis_program_cases(const Problem& problem);

}  // namespace gavel
