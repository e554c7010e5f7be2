#include "runner/cli/grading.hpp"

#include <algorithm>

#include "runner/cli/reports.hpp"
#include "runner/course/history.hpp"
#include "runner/problem/catalog.hpp"
#include "runner/problem/comparison.hpp"
#include "runner/report/output_file.hpp"

namespace gavel::cli {
namespace {

// These hold for a whole grading, though a problem may ask for them.
const std::vector<std::string> kSharedOptions{"all-tests", "encoding"};

std::vector<std::string> names_of(const Options& options) {
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(option.name);
  return names;
}

// As it would be typed. Nothing for a flag that is off.
std::optional<std::string> setting_text(const Setting& setting, const fs::path& course) {
  const Options options = grade_command().options;
  const Option& option =
      *std::ranges::find(options, "--" + setting.option, [](auto& one) { return one.spellings()[0]; });
  const Yaml& value = setting.value;
  if (option.value.empty()) return value.flag(false) ? std::optional("") : std::nullopt;
  if (option.value == "FILE" || option.value == "DIR" || option.value == "PROGRAM") {
    const fs::path path = path_from(course, value);
    const bool is_word = is_standard_checker(value.text()) || value.text() == kNoProgram;
    return value.text() == "-" || (is_word && !is_file(path)) ? value.text() : path.string();
  }
  if (option.value != "LIST" && option.value != "FLAGS") return value.text();
  if (!value.is_map()) return join(value.texts(), " ");
  std::vector<std::string> pairs;
  for (const Yaml& entry : value.entries()) pairs.push_back(entry.key() + "=" + entry.text());
  return join(pairs, ",");
}

// A fault in a setting is reported at its line.
template <typename Work>
auto at_place(const std::string& where, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (where.empty() || std::string_view(error.what()).starts_with(where.substr(0, where.rfind(':') + 1))) throw;
    throw InputError(where + ": " + error.what());
  }
}

Invocation with_settings(const Invocation& typed, const std::vector<Setting>& settings, const fs::path& course) {
  Invocation merged = typed;
  for (const Setting& setting : settings) {
    const bool is_contradicted =
        setting.option.ends_with("explain") && (typed.has("explain") || typed.has("no-explain"));
    if (typed.has(setting.option) || is_contradicted) continue;
    const std::optional<std::string> text = setting_text(setting, course);
    merged.values.erase(setting.option);
    if (!text) continue;
    merged.values[setting.option] = *text;
    const Invocation alone{.values = {{setting.option, *text}}};
    at_place(setting.value.where(), [&] { return read_overrides(alone), job_count(alone); });
  }
  return merged;
}

// A name that is no folder may be a built-in's.
Problem open_course_problem(const CourseProblem& stated, const std::string& format) {
  const fs::path path = stated.path;
  const bool is_there = is_folder(path) || is_file(path);
  const std::vector<fs::path> built_ins = built_in_folders();
  const bool is_built_in = !is_there && std::ranges::count(built_ins, path.filename(), &fs::path::filename) > 0;
  Problem problem = open_problem(is_built_in                           ? path.filename()
                                 : is_there && !path.has_parent_path() ? "." / path
                                                                       : path,
                                 format);
  if (problem.name == stated.name) return problem;
  problem.other_titles.push_back(problem.name);
  if (problem.title == problem.name) problem.title = stated.name;
  problem.name = stated.name;
  return problem;
}

void add_problem(Grading& grading, Problem problem, const Invocation& own) {
  CourseProblem& stated = grading.course.problems[grading.problems.size()];
  if (grading.has_marks && (problem.lower_is_better || (stated.points && !problem.max_score))) {
    throw InputError(problem.name + " has no score that can be made a mark, as " +
                     (problem.lower_is_better ? "a lower one is better" : "it has no greatest"));
  }
  if (!stated.points && !problem.scored) stated.points = listed_points(problem, stated.tests);
  Overrides overrides = read_overrides(own);
  overrides.test_rules = stated.tests;
  overrides.points = stated.points;
  if (!stated.where.empty()) with_overrides(problem, overrides);
  if (own.has("starter") && !is_folder(own.text("starter"))) open_file(own.text("starter"));
  grading.starters.push_back(own.has("starter") ? fs::path(own.text("starter")) : problem.folder / "starter");
  grading.overrides.push_back(std::move(overrides));
  grading.problems.push_back(std::move(problem));
}

Grading from_course_file(const Invocation& typed) {
  const fs::path path = typed.operands[0];
  open_file(path);
  const Yaml file = Yaml::load(path);
  if (!file["problems"] && path.filename() == "problem.yaml")
    throw InputError(path.string() + ": a file, where a problem's name, folder or archive is needed");
  Grading grading{.course = read_course(file, path,
                                        {names_of(problem_options()),
                                         {"jobs", "explain", "no-explain", "require-ac", "languages"},
                                         names_of(report_options())}),
                  .has_marks = true};
  // A look at one test, or at the intake, must not replace the course's reports.
  const std::vector<std::string> reports = names_of(report_options());
  if (typed.has("test") || typed.has("dry-run"))
    std::erase_if(grading.course.settings,
                  [&](const Setting& one) { return std::ranges::count(reports, one.option) > 0; });
  grading.invocation = with_settings(typed, grading.course.settings, path);
  for (const std::string& report : reports) {
    if (grading.invocation.has(report) &&
        destination_of(grading.invocation.text(report)) == destination_of(history_file_of(path)))
      throw InputError(grading.invocation.text(report) + ": --" + report + " would overwrite the course's last marks");
  }
  for (const CourseProblem& stated : grading.course.problems) {
    const Invocation own = with_settings(typed, stated.settings, path);
    at_place(stated.where, [&] { add_problem(grading, open_course_problem(stated, own.text("format")), own); });
    for (const std::string& option : kSharedOptions) {
      if (own.has(option)) grading.invocation.values.try_emplace(option, own.text(option));
    }
  }
  return grading;
}

Grading from_operands(const Invocation& typed) {
  const auto has = [&](const char* option) { return typed.has(option); };
  Grading grading{.invocation = typed,
                  .has_marks = std::ranges::any_of(std::array{"roster", "gradebook", "moodle-feedback"}, has)};
  for (Problem& problem : open_problems(typed.operands[0], typed.text("format"))) {
    grading.course.problems.push_back({.name = problem.name});
    add_problem(grading, std::move(problem), typed);
  }
  return grading;
}

}  // namespace

Options problem_options() {
  return limit_options() + comparison_options() + sanitize_option() +
         Options{
             {"all-tests", "", "go on after a submission's first failing test"},
             {"encoding", "NAME", "of sources, data and file names that are not Unicode (default: detected); or none"},
             {"file-io", "", "programs read PROBLEM.in and write PROBLEM.out, as in NOIP"},
             {"input-file", "NAME", "programs read this file; {problem} in it is the problem's name"},
             {"output-file", "NAME", "programs write this file"},
             {"files-or-stdio", "", "programs may use the files or stdin and stdout, as they like"},
             {"build", "COMMAND",
              "build C and C++ with this shell line (default: their Makefile, if they have several files)"},
             {"per-test-score", "", "give a pass-fail problem the share of its tests that passed"},
             {"starter", "DIR",
              "code that was handed out, and so is no sign of a copy (default: the problem's starter/)"}};
}

Grading read_grading(const Invocation& invocation) {
  Grading grading = is_course_file(invocation.operands[0]) ? from_course_file(invocation) : from_operands(invocation);
  std::vector<std::string>& read = grading.invocation.operands;
  for (std::size_t index = 0; index < grading.problems.size(); ++index) {
    CourseProblem& problem = grading.course.problems[index];
    if (invocation.operands.size() > 1)
      problem.submissions = {invocation.operands.begin() + 1, invocation.operands.end()};
    if (invocation.has("roster")) problem.rosters = {invocation.text("roster")};
    if (!grading.has_marks) continue;
    read.insert(read.end(), problem.submissions.begin(), problem.submissions.end());
    read.insert(read.end(), problem.rosters.begin(), problem.rosters.end());
    for (const fs::path& judge : {grading.overrides[index].checker, grading.overrides[index].interactor}) {
      if (!judge.empty()) read.push_back(judge);
    }
  }
  return grading;
}

}  // namespace gavel::cli
