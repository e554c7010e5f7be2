#pragma once

#include "runner/model/problem.hpp"

// Hydro's problems, whose config.yaml lies beside the tests or, in its own exports, with them in testdata/.
namespace gavel {

bool is_hydro_problem(const fs::path& folder);
void load_hydro(Problem& problem);

// Whether its settings say where its tests are, so that its subfolders cannot be problems of their own.
bool is_whole_hydro_problem(const fs::path& folder);

}  // namespace gavel
