#pragma once

#include "runner/problem/examples.hpp"
#include "runner/results/results.hpp"

namespace gavel {

// How the result departs from the promise's verdicts and score; nothing if it does not.
std::optional<std::string> broken_promise(const Problem& problem, const Promise& promise,
                                          const SubmissionResult& result);

bool has_full_score(const Problem& problem, const SubmissionResult& result);

}  // namespace gavel
