#pragma once

#include "runner/base/yaml.hpp"
#include "runner/model/problem.hpp"

namespace gavel {

// Fills in the tests and groups of a CMS task whose type and programs are known. `task` is its task.yaml.
void load_cms_data(Problem& problem, const Yaml& task);

// The program with one of these paths, less its extension: a source in a usual language, or else an executable, or else
// any file. Empty if there is none.
fs::path find_cms_program(const fs::path& folder, const Arguments& stems);

}  // namespace gavel
