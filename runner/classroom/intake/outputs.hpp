#pragma once

#include "runner/classroom/intake/file_tree.hpp"
#include "runner/classroom/intake/names.hpp"

// What is handed in for output-only problems.
namespace gavel {

inline bool takes_outputs(const ProblemName& problem) { return !problem.output_tests.empty(); }

// Replaces each folder's output files by one node, which looks like a source file that is named after their problem.
// So whose they are, and which attempt counts, is found as it is for programs.
void bundle_outputs(Node& root, const std::vector<ProblemName>& problems);

}  // namespace gavel
