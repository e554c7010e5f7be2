#pragma once

#include "runner/problem/problem.hpp"

// The tasks of CMS and task-maker, which are described by task.yaml and gen/GEN.
namespace gavel {

bool is_cms_task(const fs::path& folder);
void load_cms(Problem& problem);

}  // namespace gavel
