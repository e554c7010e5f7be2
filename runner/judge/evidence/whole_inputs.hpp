#pragma once

#include "runner/model/problem.hpp"
#include "runner/model/results.hpp"

namespace gavel {

// Gives each test that has evidence its whole input, from the smallest up while there is room. They are read here,
// after the grading, so that neither the cache nor a cluster carries a copy for each submission.
void attach_whole_inputs(Results& results, const std::map<std::string, const Problem*>& problems);

}  // namespace gavel
