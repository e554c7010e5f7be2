#pragma once

#include "runner/cli/common_options.hpp"
#include "runner/course/course_file.hpp"

// What `grade` is asked to do, by its command line or by a course file.
namespace gavel::cli {

// Those that a course file may set for each problem.
Options problem_options();

struct Grading {
  // The flags, over the course file's settings. Its operands are all the files that the grading reads.
  Invocation invocation;
  CourseFile course;
  bool has_marks = false;  // there is a course file, or a roster
  // One for each of the course's problems.
  std::vector<Problem> problems;
  std::vector<Overrides> overrides;
  std::vector<fs::path> starters;
};
Grading read_grading(const Invocation& invocation);

}  // namespace gavel::cli
