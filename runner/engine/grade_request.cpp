#include "runner/engine/grade_request.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gavel {
namespace {

// Besides its reports, these hold for a whole grading.
using ReadSetting = void (*)(const SettingValue&, GradeRequest&);
const std::map<std::string, ReadSetting> kCourseSettings{
    {"jobs", [](auto& value, auto& request) { request.engine.sandbox.boxes = value.whole(1, kMostJobs); }},
    {"explain", [](auto& value, auto& request) { request.explain = value.flag() ? true : request.explain; }},
    {"no-explain", [](auto& value, auto& request) { request.explain = value.flag() ? false : request.explain; }},
    {"require-ac", [](auto& value, auto& request) { request.require_ac = value.flag(); }},
    {"languages", [](auto& value, auto& request) { request.engine.languages = value.path(); }}};

std::vector<std::string> names_of(const Options& options) {
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(option.name);
  return names;
}

CourseOptions course_options() {
  CourseOptions options{.of_problems = names_of(problem_options()), .reports = names_of(report_options())};
  for (const auto& [name, read] : kCourseSettings) options.of_course.push_back(name);
  return options;
}

void read_course_setting(const std::string& name, const SettingValue& value, GradeRequest& request) {
  if (kCourseSettings.contains(name)) kCourseSettings.at(name)(value, request);
  if (std::ranges::count(report_options(), name, &Option::name) > 0) request.reports[name] = value.path();
}

ProblemRequest request_of(const CourseProblem& stated, const fs::path& course) {
  ProblemRequest request{
      .source = stated.path, .grading = {.test_rules = stated.tests, .points = stated.points}, .name = stated.name};
  for (const Setting& setting : stated.settings) {
    const auto row = std::ranges::find(problem_settings(), setting.option,
                                       [](const ProblemSetting& one) { return one.option.name; });
    at_place(setting.value.where(), [&] { row->read({setting.option, setting.value, course}, request); });
  }
  return request;
}

}  // namespace

GradeRequest grade_request_for(const std::string& source) {
  GradeRequest request{.engine = {.sandbox = {.boxes = usable_cores()}}};
  if (!is_course_file(source)) {
    request.problems = {{source}};
    return request;
  }
  const fs::path path = source;
  open_file(path);
  const Yaml file = Yaml::load(path);
  if (!file["problems"] && path.filename() == "problem.yaml")
    throw InputError(source + ": a file, where a problem's name, folder or archive is needed");

  if (file["explain"].flag(false) && file["no_explain"].flag(false))
    file["no_explain"].fail("give explain or no_explain, not both");

  const CourseFile& course = request.course.emplace(read_course(file, path, course_options()));
  for (const Setting& setting : course.settings) {
    at_place(setting.value.where(),
             [&] { read_course_setting(setting.option, {setting.option, setting.value, path}, request); });
  }
  for (const CourseProblem& stated : course.problems) request.problems.push_back(request_of(stated, path));
  return request;
}

void read_grade_flags(const Flags& flags, GradeRequest& request) {
  for (ProblemRequest& problem : request.problems) read_problem_flags(flags, problem);
  for (const auto& [name, typed] : flags) read_course_setting(name, {name, typed}, request);
}

std::vector<ProblemRequest> chosen_problems(const GradeRequest& request, const std::string& name) {
  std::vector<ProblemRequest> chosen;
  std::vector<std::string> names;
  for (const ProblemRequest& problem : request.problems) {
    if (name.empty() || problem.name == name) chosen.push_back(problem);
    names.push_back(problem.name);
  }
  if (!request.course && !name.empty()) throw InputError("--problem chooses among the problems of a course file");
  if (chosen.empty())
    throw InputError("--problem: the course has no problem '" + name + "'." + suggestion(name, names));
  return chosen;
}

void at_place(const std::string& where, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    if (where.empty() || std::string_view(error.what()).starts_with(where.substr(0, where.rfind(':') + 1))) throw;
    throw InputError(where + ": " + error.what());
  }
}

}  // namespace gavel
