#pragma once

#include "runner/model/examples.hpp"
#include "runner/model/results.hpp"

namespace gavel {

// How the result departs from the promise's verdicts and score; nothing if it does not.
std::optional<std::string> broken_promise(const Task& task, const Promise& promise, const SubmissionResult& result);

bool is_meant_to_pass(const Example& example);

bool has_full_score(const Task& task, const SubmissionResult& result);

}  // namespace gavel
