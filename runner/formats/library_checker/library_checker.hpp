#pragma once

#include "runner/model/examples.hpp"

// The problems of Library Checker, whose info.toml says how to generate their tests.
namespace gavel {

bool is_library_checker_problem(const fs::path& folder);
void load_library_checker(Problem& problem);
std::vector<Example> library_checker_examples(const Problem& problem, std::vector<std::string>& notes);

}  // namespace gavel
