#pragma once

#include "runner/classroom/course/course_file.hpp"
#include "runner/engine/engine.hpp"
#include "runner/engine/problem_settings.hpp"
#include "runner/engine/reports.hpp"
#include "runner/judge/cluster/cluster.hpp"

namespace gavel {

// All that `grade` is asked to do. The course file's settings and the flags are merged here, once.
struct GradeRequest {
  std::optional<CourseFile> course;
  std::vector<ProblemRequest> problems;  // one for each of the course's; without a course, one that may name several
  // If given, these two take the place of the course's.
  std::vector<fs::path> submissions;
  fs::path roster;

  ReportPaths reports;
  std::optional<bool> explain;  // by default, where the causes will be seen
  bool rejudge = false;
  bool require_ac = false;
  EngineOptions engine;
  std::optional<cluster::Settings> cluster;
};

// For a course file, or else for the problems that `source` names.
GradeRequest grade_request_for(const std::string& source);

// Reads those of the flags that a course file could set too. Each replaces what the request had.
void read_grade_flags(const Flags& flags, GradeRequest& request);

// The course's problem of that name, or all if it is empty.
std::vector<ProblemRequest> chosen_problems(const GradeRequest& request, const std::string& name);

// Calls `work`, and makes an InputError from it start with `where`, which is a "file:line" or empty.
void at_place(const std::string& where, const std::function<void()>& work);

}  // namespace gavel
