#pragma once

#include "runner/cli/command.hpp"
#include "runner/judge/judging.hpp"

// The reports that `gavel grade` writes.
namespace gavel::cli {

Options report_options();

// Refuses the option's path if it cannot be written, or if it is a file that the command reads.
void require_destination(const Invocation& invocation, const std::string& option);

// Refuses a path that cannot be written or is given twice, and sets in `options` what the reports need from the
// grading.
void prepare_reports(const Invocation& invocation, GradeOptions& options);

// If one cannot be written, the others still are; then it throws.
void write_reports(const Invocation& invocation, const Results& results);

}  // namespace gavel::cli
