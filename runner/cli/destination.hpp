#pragma once

#include <span>

#include "runner/cli/command.hpp"
#include "runner/problem/problem.hpp"
#include "runner/report/output_file.hpp"
#include "runner/results/submission.hpp"

// Keeps a report from replacing a file that the user would miss. Each throws an InputError.
namespace gavel::cli {

// Refuses the option's path if it cannot be written, or if the command line or a problem has a use for that file.
// Otherwise only an empty file or an earlier report may be replaced.
void require_destination(const Invocation& invocation, const std::string& option, std::span<const Problem> problems,
                         const IsEarlier& is_earlier);

void require_no_submission(const Invocation& invocation, const std::string& option,
                           const std::vector<Submission>& submissions);

}  // namespace gavel::cli
