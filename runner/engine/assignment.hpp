#pragma once

#include "runner/engine/grade_request.hpp"
#include "runner/engine/prepare.hpp"

namespace gavel {

// The problems of a grade request, opened.
struct Assignment {
  CourseFile course;       // without a course file, it holds what the request says
  bool has_marks = false;  // there is a course file, a roster, or a report that needs one
  // One for each of the course's problems.
  std::vector<Problem> problems;
  std::vector<GradingOverrides> grading;
  std::vector<fs::path> files;  // all that the request names for reading

  // That of the first problem that names one holds for what is handed in.
  std::string encoding() const;
};

// It runs no program, so it finds a mistake at once.
Assignment open_assignment(const GradeRequest& request);

std::vector<ReadyProblem> prepare_all(const Engine& engine, const Assignment& assignment);

}  // namespace gavel
