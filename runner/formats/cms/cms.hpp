#pragma once

#include "runner/model/examples.hpp"

// The tasks of CMS and task-maker, which are described by task.yaml and gen/GEN.
namespace gavel {

bool is_cms_task(const fs::path& folder);
void load_cms(Problem& problem);

// The folders of the tasks that the folder's contest.yaml lists, in its order. None if it is no CMS contest.
std::vector<fs::path> cms_contest_tasks(const fs::path& folder);

// The official solutions in sol/, and any examples that are kept as in a Kattis package.
std::vector<Example> cms_examples(const Problem& problem, std::vector<std::string>& notes);

}  // namespace gavel
