#pragma once

#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

struct InitRequest {
  std::string problems;
  std::vector<fs::path> submissions;
  fs::path roster;                // empty: a table beside the course file, if one lists most who handed in
  fs::path file = "course.yaml";  // or "-", to write none
};

// Writes a course file for these problems and submissions, and returns its text.
std::string init_course(const InitRequest& request);

}  // namespace gavel
