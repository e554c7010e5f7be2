#pragma once

#include "runner/model/problem.hpp"

// Luogu's test data, with a config.yml that has a key for each input file.
namespace gavel {

bool is_luogu_problem(const fs::path& folder);
void load_luogu(Problem& problem);

}  // namespace gavel
