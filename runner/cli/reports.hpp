#pragma once

#include <span>

#include "runner/cli/command.hpp"
#include "runner/grading/job.hpp"

// The reports that `gavel grade` writes.
namespace gavel::cli {

Options report_options();

// Refuses a path that cannot be written, is given twice or is one of the problems' files, and sets in `options` what
// the reports need from the grading.
void prepare_reports(const Invocation& invocation, std::span<const Problem> problems, GradeOptions& options);

// Refuses a path that is one of the submissions.
void require_reports_spare(const Invocation& invocation, const std::vector<Submission>& submissions);

// If one cannot be written, the others still are; then it throws.
void write_reports(const Invocation& invocation, const Results& results);

}  // namespace gavel::cli
