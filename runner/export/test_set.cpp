#include "runner/export/test_set.hpp"

#include <algorithm>
#include <cerrno>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/execute/tool_run.hpp"
#include "runner/export/export.hpp"
#include "runner/problem/formats/loaders.hpp"
#include "runner/rules/points.hpp"

namespace gavel {
namespace {

bool is_inside_package(const fs::path& folder) {
  for (fs::path above = fs::canonical(folder); above.has_relative_path(); above = above.parent_path()) {
    if (is_package(above)) return true;
  }
  return false;
}

std::string settings_text(const Problem& problem) {
  YamlWriter yaml;
  yaml.map("limits");
  if (problem.limits.time) yaml.number("time_limit", problem.limits.time->count());
  yaml.number("memory", problem.limits.memory.mib());
  if (problem.limits.output) yaml.number("output", problem.limits.output->mib());
  yaml.end().map("checker").texts("args", problem.checker_arguments);
  if (!problem.checkers.empty()) {
    const ProgramSpec& checker = problem.checkers.front();
    yaml.word("program", "generators/checker").word("convention", std::string(to_text(checker.convention)));
    yaml.word("needs_answer", checker.needs_answer ? "true" : "false");
    if (const auto code = checker.bad_input_exit) yaml.number("bad_input_exit", *code);
    // A plain folder's own scale runs to 1.
    const std::optional<double> full = points_for_right_output(problem, stand_in_test(problem));
    const bool gives_points = checker.convention == Convention::testlib || checker.convention == Convention::either;
    if (gives_points && full && *full != 1) yaml.number("full_points", *full);
  }
  yaml.end();
  if (!problem.drivers.empty()) {
    const bool start =
        std::ranges::any_of(problem.drivers, [](const auto& one) { return one.second.starts_processes; });
    yaml.map("drivers").word("folder", "generators/drivers").word("start_processes", start ? "true" : "false");
  }
  return "# How gavel judges the tests in this folder.\n" + yaml.finish();
}

void copy_program(const Problem& problem, const ProgramSpec& program, const fs::path& to) {
  fs::create_directories(to);
  for (const SourceFile& file : source_of(problem, program).files)
    put_file(to / file.name, file.content, file.executable);
}

bool holds_other_data(const fs::path& file, std::string_view content) {
  return fs::exists(file) && (fs::file_size(file) != content.size() || read_file(file, kLargestData) != content);
}

}  // namespace

void open_test_set(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw InputError(folder.string() + ": cannot write tests there: " + error.message());
}

void add_problem_settings(const fs::path& folder, const Problem& problem) {
  if (is_inside_package(folder)) return;
  const fs::path file = folder / "generators/gavel.yaml";
  const std::string text = settings_text(problem);
  if (fs::exists(file) || fs::exists(folder / "generators/checker") || fs::exists(folder / "generators/drivers")) {
    if (holds_other_data(file, text))
      log_warning(file.string() + ": kept, though its settings differ from the problem's");
    return;
  }
  if (std::ranges::any_of(problem.drivers, [](const auto& one) { return !one.second.solution_name.empty(); })) {
    log_warning("in the test set, a solution must itself have the name that the driver expects");
  }
  if (problem.checkers.size() > 1) log_warning("the test set gets only the first of the problem's checkers");
  if (!problem.checkers.empty()) copy_program(problem, problem.checkers.front(), folder / "generators/checker");
  for (const auto& [language, driver] : problem.drivers)
    copy_program(problem, {driver.folder}, folder / "generators/drivers" / language);
  put_file(file, text);
}

fs::path add_test(const fs::path& folder, const std::string& name, std::string_view input, std::string_view answer) {
  for (int copy = 1;; ++copy) {
    const std::string stem = folder / (copy == 1 ? name : name + "-" + std::to_string(copy));
    if (holds_other_data(stem + ".in", input) || holds_other_data(stem + ".ans", answer)) continue;
    // The answer first: an input without one would break the set.
    write_file(stem + ".ans", answer);
    write_file(stem + ".in", input);
    return stem + ".in";
  }
}

}  // namespace gavel
