#pragma once

#include "runner/engine/grading_overrides.hpp"
#include "runner/formats/overrides.hpp"

namespace gavel {

// Which problems a command is about, and what the user wants other than they say.
struct ProblemRequest {
  std::string source;  // see find_problems()
  std::string format;
  Overrides overrides;
  GradingOverrides grading;
  std::string name;  // that a course gives the problem, whose source is then a path; else empty

  // The paths that it names.
  std::vector<fs::path> files() const;
};

std::vector<Problem> built_in_problems();

// These load problems as their authors left them, and show their notes.
std::vector<Problem> load_problems(const std::string& source, const std::string& format = {});
Problem load_one_problem(const std::string& source, const std::string& format = {});

Problem load_course_problem(const ProblemRequest& request);

// The same, with the request's overrides. Without a source, the one problem has no files, and is named after `command`.
std::vector<Problem> open_problems(const ProblemRequest& request);
Problem open_problem(const ProblemRequest& request, const std::string& command = {});

// Throws an InputError if it has none.
void require_tests(const Problem& problem);

}  // namespace gavel
