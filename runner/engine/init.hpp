#pragma once

#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

struct InitRequest {
  std::string problems;
  std::vector<fs::path> submissions;
  fs::path roster;                // empty: a table beside the course file, if one lists most who handed in
  fs::path file = "course.yaml";  // or "-", to write none
  fs::path solution;              // empty: for each problem, a file that is named as one
};

struct NewCourse {
  std::string text;
  std::vector<std::string> unsolved;  // the problems for which it names no model solution
  bool offers_columns = false;
};

// Writes a course file for these problems and submissions.
NewCourse init_course(const InitRequest& request);

}  // namespace gavel
