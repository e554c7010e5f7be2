#pragma once

#include "runner/base/yaml.hpp"
#include "runner/problem/problem.hpp"

namespace gavel {

// Loads problem.folder as a Kattis package of version 2025-09, or one of its drafts.
void load_kattis(Problem& problem, const Yaml& metadata);

// Its tests and groups. The problem's kind and programs must be known.
void load_kattis_data(Problem& problem);

}  // namespace gavel
