#pragma once

#include <span>

#include "runner/cli/command.hpp"
#include "runner/course/enrolment.hpp"
#include "runner/grading/job.hpp"

// The reports that `gavel grade` writes.
namespace gavel::cli {

Options report_options();

// Refuses a path that cannot be written, is given twice or holds no earlier report, and sets in `options` what
// the reports need from the grading.
void prepare_reports(const Invocation& invocation, std::span<const Problem> problems, GradeOptions& options);

// Whether one of them is a page that shows why a submission failed.
bool shows_evidence(const Invocation& invocation);

struct ReportedCourse {
  const CourseFile& file;
  const Enrolment* enrolment;  // null without marks
};

// Refuses a path that is one of the submissions, and a report that cannot be made of this class.
void require_reports_fit(const Invocation& invocation, const Intake& intake, const ReportedCourse& course);

// If one cannot be written, the others still are; then it throws.
void write_reports(const Invocation& invocation, const Results& results, const ReportedCourse& course);

}  // namespace gavel::cli
