#pragma once

#include "runner/model/task.hpp"
#include "runner/program/source/source.hpp"

// Putting a solution and a unit-test suite together.
namespace gavel {

using FileTest = std::function<bool(const fs::path& name, bool is_spare)>;

// Tells the files of a hand-in that could change how the task's suite runs, such as the student's own tests and their
// settings. It finds none if the task has no suite in the language.
FileTest meddles_with_suite(const Task& task, const Language& language);

// As fit_to_harness(). The suite's files, `theirs`, gain the framework's adapter and the given code that the solution
// lacks. Throws a JudgeError if the solution has its own version of an unclaimed file.
void fit_to_suite(Source& solution, std::vector<SourceFile>& theirs, const Suite& suite, const Language& language);

}  // namespace gavel
