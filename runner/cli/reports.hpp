#pragma once

#include "runner/cli/command.hpp"
#include "runner/judge/judging.hpp"

// The reports that `gavel grade` writes.
namespace gavel::cli {

Options report_options();

// Refuses a path that cannot be written, and sets in `options` what the reports need from the grading.
void prepare_reports(const Invocation& invocation, GradeOptions& options);

void write_reports(const Invocation& invocation, const Results& results);

}  // namespace gavel::cli
