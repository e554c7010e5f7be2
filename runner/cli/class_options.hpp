#pragma once

#include "runner/cli/command.hpp"
#include "runner/intake/intake.hpp"
#include "runner/problem/problem.hpp"

// The options of `gavel grade` that say how a class's work is read and scored.
namespace gavel::cli {

Options class_options();

// From the operands after the first.
Collected collect_operands(const Invocation& invocation, const std::vector<Problem>& problems,
                           const Languages& languages);

// An InputError, with the reasons, if nothing can be graded.
void require_submissions(const Invocation& invocation, const Intake& intake);

// --file-io and --per-test-score. The problem's tests must be final.
void apply_class_options(Problem& problem, const Invocation& invocation);

}  // namespace gavel::cli
