#pragma once

#include "runner/classroom/course/enrolment.hpp"
#include "runner/model/results.hpp"

// What goes back to the platform.
namespace gavel {

// `path` if there is one roster. With several, each gets a file of its own: "upload-sum.csv".
fs::path path_for_roster(const fs::path& path, const Enrolment& enrolment, std::size_t list);

// Throws an InputError if a roster cannot take the marks, so that this is known before the grading.
void require_gradebook(const CourseFile& course, const Enrolment& enrolment);

// Those of the columns of a platform's gradebook that take marks.
std::vector<std::string> assignment_headers(const Roster& roster);

// Each roster, with the marks and comments filled in. It adds to the results' warnings.
std::vector<Sheet> fill_gradebooks(const CourseFile& course, const Enrolment& enrolment, Results& results);

// Whether gavel wrote this file, as an earlier gradebook or feedback zip.
bool is_gradebook(const fs::path& file);
bool is_moodle_feedback(const fs::path& file);

void require_moodle_ids(const Enrolment& enrolment);

// Each student's feedback page, in the zip that Moodle's "Upload multiple feedback files" takes.
void write_moodle_feedback(const fs::path& zip, const Enrolment& enrolment, const Results& results);

}  // namespace gavel
