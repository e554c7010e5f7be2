#pragma once

#include <set>

#include "runner/engine/grade_request.hpp"

namespace gavel {

class ProgramScreen;

struct GradeResult {
  Results results;
  LateFailure failure;  // in writing the reports or keeping the marks
};

// Grades what was handed in, gives marks if there is a course or a roster, and writes the reports. If that is a single
// submission without marks, it is shown on the `screen` as it is graded.
GradeResult grade(const GradeRequest& request, Observer& observer, ProgramScreen* screen = nullptr);

struct DryRun {
  Intake intake;
  std::set<std::string> layouts;  // see Collected
  std::size_t junk = 0;
  std::vector<std::string> warnings;
};

// Finds who and what would be graded. It runs no program, and writes no report.
DryRun dry_run(const GradeRequest& request);

}  // namespace gavel
