#pragma once

#include <ctime>

#include "runner/base/yaml.hpp"
#include "runner/classroom/intake/name_pattern.hpp"
#include "runner/model/test_rules.hpp"

// course.yaml, as docs/classes.md describes it. Paths are already relative to the working directory.
namespace gavel {

// By id, or else by name.
struct PersonRef {
  std::string id;
  std::string name;
  std::string where;  // "file:line"
};

// Points, or a share of the marks earned.
struct Amount {
  double value = 0;
  bool is_share = false;

  double of(double earned) const { return is_share ? value * earned : value; }
};

struct Extension {
  PersonRef who;
  std::string problem;  // empty for all
  std::optional<std::time_t> until;
  std::time_t more = 0;  // seconds, if there is no date
};

struct LatePolicy {
  Amount penalty;
  std::string unit;  // "day", for each of which the penalty is taken; empty if it is taken once
  std::time_t unit_length = 0;
  std::time_t grace = 0;
  std::optional<Amount> cap;
  std::vector<Extension> extensions;
};

struct MarkOverride {
  PersonRef who;
  std::string problem;
  std::optional<double> score;
  std::string comment;
  bool is_signed = false;  // then the score is added to the mark
  std::optional<std::time_t> handed_in;
};

struct StatedTeam {
  std::string name;
  std::vector<PersonRef> members;
};

// The alias of a hand-in that is by nobody in the class.
inline constexpr std::string_view kNobody = "none";

struct Rounding {
  enum class Direction { nearest, up, down };

  double step = 0.01;
  Direction direction = Direction::nearest;
};

// One of grade's options, as the file sets it.
struct Setting {
  std::string option;  // "time-limit"
  Yaml value;
};

struct CourseProblem {
  std::string name;
  std::string path;
  std::string where;
  std::optional<double> points;
  std::vector<TestRule> tests;
  std::vector<fs::path> submissions;
  std::vector<fs::path> rosters;
  std::optional<std::time_t> deadline;  // the last second that is in time
  LatePolicy late;
  std::string column;  // of the gradebook
  std::vector<Setting> settings;
};

struct CourseFile {
  fs::path path;  // empty if the command line said it all
  std::vector<CourseProblem> problems;
  bool best_attempt = false;
  Rounding rounding;
  std::vector<MarkOverride> overrides;
  std::map<std::string, PersonRef> aliases;  // by the name or id in an export
  std::string column;                        // of the gradebook, for the total
  std::vector<Setting> settings;             // with the reports
  std::vector<NamePattern> names;
  std::vector<StatedTeam> teams;
  fs::path teams_file;  // a table with a column of teams
};

// The options of grade that the file may set, by their names on the command line.
struct CourseOptions {
  std::vector<std::string> of_problems;  // which the top may set for all
  std::vector<std::string> of_course;
  std::vector<std::string> reports;
};

bool is_course_file(const fs::path& path);
CourseFile read_course(const Yaml& file, const fs::path& path, const CourseOptions& options);

// As the file would hold it: quoted, unless YAML reads it as it stands.
std::string yaml_word(const std::string& text);

// A path that the file names.
fs::path path_from(const fs::path& course, const Yaml& value);

}  // namespace gavel
