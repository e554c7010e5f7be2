#pragma once

#include "runner/judge/execute/suites/suite_run.hpp"

// What a suite holds, as its framework lists it. The results are cached.
namespace gavel {

// The first of the language's frameworks whose sign the task's suite shows.
std::string find_framework(const Task& task, const Languages& languages);

// It lists them without a solution if it can, and else with the `model`, which may be null. Throws an InputError that
// starts with `folder` if the suite is at fault, and a JudgeError if the machine lacks something.
std::vector<CaseReport> list_cases(const Executor& executor, const Submission* model, const fs::path& folder);

// Throws such an InputError unless the task's calls are sound Python.
void require_sound_calls(const Executor& executor, const fs::path& folder);

// Whether all the task's cases pass for a solution of these files, which may be none.
bool passes_with(const Executor& executor, std::vector<SourceFile> files);

}  // namespace gavel
