#pragma once

#include "runner/model/results.hpp"
#include "runner/model/task.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// For a submission that passed no test: the usual slip that its source and its verdict point to, if any.
std::string find_hint(const SubmissionResult& result, const Task& task, const Languages& languages);

}  // namespace gavel
