#include "runner/engine/problem_request.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/catalog.hpp"
#include "runner/formats/plain/plain.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostNotes = 10;

void show_notes(const Problem& problem) {
  const std::size_t shown = is_verbose() ? problem.info.notes.size() : std::min(problem.info.notes.size(), kMostNotes);
  for (std::size_t i = 0; i < shown; ++i) log_warning(problem.info.notes[i]);
  if (shown < problem.info.notes.size())
    log_warning(plural(problem.info.notes.size() - shown, "more note") + ": see --verbose");
}

Problem problem_without_files(const std::string& name) {
  Problem problem{.task = {.name = name}, .info = {.format = "plain"}};
  set_plain_defaults(problem);
  return problem;
}

// The commands that open a problem here all work on inputs and outputs.
void refuse_suite(const Problem& problem) {
  if (!problem.task.is<Suite>()) return;
  throw InputError(problem.task.name + " is " +
                   (is_list_of_calls(problem.task) ? "a list of calls" : "a unit-test suite") +
                   ", which this command does not support: use gavel grade, or gavel export --samples for a kit");
}

}  // namespace

std::vector<fs::path> ProblemRequest::files() const {
  std::vector<fs::path> paths{source, overrides.checker, overrides.interactor, overrides.reference};
  if (const fs::path& test = grading.only_test; !test.empty())
    paths.insert(paths.end(),
                 {test, fs::path(test).replace_extension(".ans"), fs::path(test).replace_extension(".out")});
  return paths;
}

std::vector<Problem> built_in_problems() {
  std::vector<Problem> problems;
  for (const fs::path& folder : built_in_folders()) problems.push_back(load_problem(folder));
  return problems;
}

std::vector<Problem> load_problems(const std::string& source, const std::string& format) {
  std::vector<Problem> problems = find_problems(source, format);
  for (const Problem& problem : problems) show_notes(problem);
  return problems;
}

Problem load_one_problem(const std::string& source, const std::string& format) {
  Problem problem = find_problem(source, format);
  show_notes(problem);
  return problem;
}

// A name that is no folder may be a built-in's.
Problem load_course_problem(const ProblemRequest& request) {
  const fs::path path = request.source;
  const bool is_there = is_folder(path) || is_file(path);
  const std::vector<fs::path> built_ins = built_in_folders();
  const bool is_built_in = !is_there && std::ranges::count(built_ins, path.filename(), &fs::path::filename) > 0;
  Problem problem = load_one_problem(is_built_in                           ? path.filename()
                                     : is_there && !path.has_parent_path() ? "." / path
                                                                           : path,
                                     request.format);
  if (problem.task.name == request.name) return problem;
  problem.info.other_titles.push_back(problem.task.name);
  if (problem.info.title == problem.task.name) problem.info.title = request.name;
  problem.task.name = request.name;
  return problem;
}

std::vector<Problem> open_problems(const ProblemRequest& request) {
  std::vector<Problem> problems = load_problems(request.source, request.format);
  std::ranges::for_each(problems, refuse_suite);
  for (Problem& problem : problems) apply_overrides(problem, request.overrides);
  return problems;
}

Problem open_problem(const ProblemRequest& request, const std::string& command) {
  Problem problem = request.source.empty() ? problem_without_files(command)
                    : request.name.empty() ? load_one_problem(request.source, request.format)
                                           : load_course_problem(request);
  refuse_suite(problem);
  apply_overrides(problem, request.overrides);
  return problem;
}

void require_tests(const Problem& problem) {
  if (problem.task.tests.empty())
    throw InputError(problem.info.origin.string() + ": holds no tests (an X.in with its X.ans or X.out)");
}

}  // namespace gavel
