#pragma once

#include "runner/model/problem.hpp"

// DMOJ's problems, which are described by init.yml.
namespace gavel {

bool is_dmoj_problem(const fs::path& folder);
void load_dmoj(Problem& problem);

}  // namespace gavel
