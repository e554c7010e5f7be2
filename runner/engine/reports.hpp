#pragma once

#include <map>
#include <span>

#include "runner/classroom/course/enrolment.hpp"
#include "runner/engine/option.hpp"
#include "runner/model/problem.hpp"
#include "runner/model/results.hpp"

// The reports that a grading writes.
namespace gavel {

// By the names of their options. The path "-" is stdout.
using ReportPaths = std::map<std::string, fs::path>;

Options report_options();

// Whether any of them is a page that shows why a submission failed; is made from a roster; goes to stdout.
bool shows_evidence(const ReportPaths& reports);
bool needs_roster(const ReportPaths& reports);
bool takes_stdout(const ReportPaths& reports);
// Whether any of them tells of a small input on which a program fails.
bool shows_small_inputs(const ReportPaths& reports);

// Refuses a path that cannot be written, is given twice, or holds anything but an earlier report.
void require_report_paths(const ReportPaths& reports, const std::vector<fs::path>& read,
                          std::span<const Problem> problems);

struct ReportedCourse {
  const CourseFile& file;
  const Enrolment* enrolment;     // null without marks
  std::vector<Sheet> gradebooks;  // one for each roster, if they are asked for
};

// Refuses a path that is one of the submissions, and a report that cannot be made of this class.
void require_reports_fit(const ReportPaths& reports, const std::vector<fs::path>& read, const Intake& intake,
                         const ReportedCourse& course);

// If one cannot be written, the others still are; then it throws.
void write_reports(const ReportPaths& reports, const Results& results, const ReportedCourse& course);

}  // namespace gavel
