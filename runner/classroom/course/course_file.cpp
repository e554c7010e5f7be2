#include "runner/classroom/course/course_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/classroom/course/lateness.hpp"

namespace gavel {
namespace {

constexpr double kMostPoints = 1e9;

using Keys = std::vector<std::string>;

Keys with_options(Keys keys, const Keys& options) {
  for (const std::string& option : options) keys.push_back(replace_all(option, "-", "_"));
  return keys;
}

void add_settings(const Yaml& map, const Keys& options, std::vector<Setting>& settings) {
  for (const std::string& option : options) {
    if (const Yaml& value = map[replace_all(option, "-", "_")]) settings.push_back({option, value});
  }
}

std::vector<TestRule> read_test_rules(const Yaml& tests) {
  std::vector<TestRule> rules;
  for (const Yaml& entry : tests.entries()) {
    TestRule& rule = rules.emplace_back(TestRule{.pattern = entry.key(), .where = entry.where()});
    if (entry.is_map()) entry.refuse_unknown_keys({"points", "visible"});
    rule.points = (entry.is_map() ? entry["points"] : entry).number(0, kMostPoints);
    if (entry.is_map() && entry["visible"]) rule.visible = entry["visible"].flag(false);
  }
  return rules;
}

Rounding read_rounding(const Yaml& value) {
  static const std::map<std::string, Rounding::Direction> directions{
      {"nearest", Rounding::Direction::nearest}, {"up", Rounding::Direction::up}, {"down", Rounding::Direction::down}};
  if (!value) return {};
  if (value.is_scalar() && directions.contains(value.text())) return {1, directions.at(value.text())};
  if (value.is_scalar()) return {value.number(1e-4, 1000).value_or(1)};
  value.refuse_unknown_keys({"to", "direction"});
  const auto direction = directions.find(value["direction"].text("nearest"));
  if (direction == directions.end()) value["direction"].fail("expected nearest, up or down");
  return {value["to"].number(1e-4, 1000).value_or(1), direction->second};
}

std::vector<NamePattern> read_name_patterns(const Yaml& value) {
  if (value.is_map()) value.fail("put the pattern in quotes");
  std::vector<NamePattern> patterns;
  for (const std::string& text : value.texts()) {
    try {
      patterns.emplace_back(text);
    } catch (const InputError& error) {
      value.fail(error.what());
    }
  }
  return patterns;
}

class CourseReader {
 public:
  CourseReader(const Yaml& file, const fs::path& path, const CourseOptions& options)
      : file_(file), options_(options), course_{path} {}

  CourseFile read() {
    file_.refuse_unknown_keys(
        with_options(with_options({"problems", "submissions", "roster", "deadline", "late", "attempt", "rounding",
                                   "overrides", "aliases", "column", "reports", "names", "teams"},
                                  options_.of_problems),
                     options_.of_course));
    const Yaml& problems = file_["problems"];
    if (problems.is_map()) {
      for (const Yaml& entry : problems.entries()) read_problem(entry.key(), entry, entry);
    } else {
      for (const std::string& name : problems.texts()) read_problem(name, problems, {});
    }
    if (names_.empty())
      throw InputError(course_.path.string() + ": names no problem; add 'problems: {sum: {points: 10}}'");
    for (const char* key : {"submissions", "roster"}) {
      if (file_[key].is_map()) file_[key].refuse_unknown_keys(names_);
    }
    for (const CourseProblem& problem : course_.problems) {
      for (const Extension& extension : problem.late.extensions) {
        if (!extension.problem.empty()) require_problem(extension.problem, extension.who.where);
      }
    }
    const std::string attempt = file_["attempt"].text("latest");
    if (attempt != "latest" && attempt != "best") file_["attempt"].fail("expected latest or best");
    course_.best_attempt = attempt == "best";
    course_.rounding = read_rounding(file_["rounding"]);
    course_.column = file_["column"].text();
    for (const Yaml& entry : file_["overrides"].items()) read_override(entry);
    for (const Yaml& entry : file_["aliases"].entries())
      course_.aliases[entry.key()] = {entry.text(), entry.text(), entry.where()};
    course_.names = read_name_patterns(file_["names"]);
    read_teams(file_["teams"]);
    file_["reports"].refuse_unknown_keys(with_options({}, options_.reports));
    add_settings(file_["reports"], options_.reports, course_.settings);
    add_settings(file_, options_.of_course, course_.settings);
    return std::move(course_);
  }

 private:
  void require_problem(const std::string& name, const std::string& where) const {
    if (std::ranges::count(names_, name) == 0)
      throw InputError(where + ": the course has no problem '" + name + "'." + suggestion(name, names_));
  }

  // The problem's own, or else its entry in the course's map, or else the course's.
  std::vector<fs::path> paths_for(const std::string& name, const Yaml& entry, const char* key) const {
    const Yaml& value = entry[key] ? entry[key] : file_[key].is_map() ? file_[key][name] : file_[key];
    if (value.is_scalar()) return {path_from(course_.path, value)};
    std::vector<fs::path> paths;
    for (const Yaml& item : value.items()) paths.push_back(path_from(course_.path, item));
    return paths;
  }

  void read_problem(const std::string& name, const Yaml& place, const Yaml& entry) {
    entry.refuse_unknown_keys(with_options(
        {"path", "points", "tests", "submissions", "roster", "deadline", "late", "column"}, options_.of_problems));
    if (name.empty() || contains(name, "/")) place.fail("a problem's name has no slash; give its folder as 'path'");
    if (std::ranges::any_of(names_, [&](const std::string& other) { return to_lower(other) == to_lower(name); }))
      place.fail("two problems are named '" + name + "'");
    names_.push_back(name);
    CourseProblem& problem = course_.problems.emplace_back(CourseProblem{.name = name, .where = place.where()});
    problem.path = entry["path"] ? path_from(course_.path, entry["path"]) : course_.path.parent_path() / name;
    problem.points = entry["points"].number(0, kMostPoints);
    problem.tests = read_test_rules(entry["tests"]);
    problem.submissions = paths_for(name, entry, "submissions");
    problem.rosters = paths_for(name, entry, "roster");
    problem.column = entry["column"].text();
    if (const Yaml& deadline = entry["deadline"] ? entry["deadline"] : file_["deadline"])
      problem.deadline = read_deadline(deadline);
    for (const Yaml* late : {&file_["late"], &entry["late"]}) read_late_policy(*late, problem.late);
    if (entry["late"] && !problem.deadline) entry["late"].fail("there is no deadline");
    add_settings(file_, options_.of_problems, problem.settings);
    add_settings(entry, options_.of_problems, problem.settings);
  }

  void read_teams(const Yaml& teams) {
    if (teams && std::ranges::all_of(course_.problems, [](auto& problem) { return problem.rosters.empty(); }))
      teams.fail("there is no roster that lists their members");
    if (teams.is_scalar()) {
      course_.teams_file = path_from(course_.path, teams);
      return;
    }
    for (const Yaml& entry : teams.entries()) {
      StatedTeam& team = course_.teams.emplace_back(StatedTeam{entry.key()});
      for (const std::string& member : entry.texts()) team.members.push_back({member, member, entry.where()});
    }
  }

  void read_override(const Yaml& entry) {
    entry.refuse_unknown_keys({"id", "name", "problem", "score", "comment", "submitted"});
    MarkOverride made{read_person(entry), entry["problem"].text(names_.size() == 1 ? names_[0] : ""),
                      entry["score"].number(-kMostPoints, kMostPoints), entry["comment"].text()};
    if (made.problem.empty()) entry.fail("'problem' is missing");
    require_problem(made.problem, entry.where());
    made.is_signed = entry["score"].text().starts_with('+') || entry["score"].text().starts_with('-');
    if (entry["submitted"]) made.handed_in = read_moment(entry["submitted"]).first;
    if (!made.score && made.comment.empty() && !made.handed_in)
      entry.fail("it needs a 'score', a 'comment' or 'submitted'");
    course_.overrides.push_back(std::move(made));
  }

  const Yaml& file_;
  const CourseOptions& options_;
  CourseFile course_;
  Keys names_;
};

}  // namespace

bool is_course_file(const fs::path& path) {
  const std::string extension = to_lower(path.extension().native());
  return (extension == ".yaml" || extension == ".yml") && !is_folder(path);
}

std::string yaml_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_digit(c) || contains("_./-", {&c, 1}) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
  };
  const bool stands = std::ranges::all_of(text, is_plain) && !text.starts_with('-') && to_lower(text) != "null";
  return stands ? text : nlohmann::json(valid_utf8(text)).dump();
}

fs::path path_from(const fs::path& course, const Yaml& value) {
  const std::string text = value.text();
  if (text.empty() || contains(text, {"\0", 1})) value.fail("expected a path");
  const fs::path path = course.parent_path() / text;
  const fs::path from_windows = course.parent_path() / replace_all(text, "\\", "/");
  return is_file(path) || is_folder(path) ? path : from_windows;
}

CourseFile read_course(const Yaml& file, const fs::path& path, const CourseOptions& options) {
  CourseFile course = CourseReader(file, path, options).read();
  if (file["late"] && std::ranges::none_of(course.problems, [](auto& problem) { return problem.deadline.has_value(); }))
    file["late"].fail("there is no deadline");
  return course;
}

}  // namespace gavel
