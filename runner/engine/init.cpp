#include "runner/engine/init.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "runner/base/draft.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/classroom/course/roster.hpp"
#include "runner/engine/course.hpp"
#include "runner/engine/problem_request.hpp"
#include "runner/formats/catalog.hpp"

namespace gavel {
namespace {

// Quoted unless YAML reads it as it stands.
std::string yaml_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_digit(c) || contains("_./-", {&c, 1}) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
  };
  const bool stands = std::ranges::all_of(text, is_plain) && !text.starts_with('-') && to_lower(text) != "null";
  return stands ? text : nlohmann::json(valid_utf8(text)).dump();
}

struct Seen {
  fs::path roster;
  Roster::Kind kind = Roster::Kind::list;
  bool has_times = false;
  std::size_t listed = 0;
  std::size_t submitters = 0;
  std::size_t submissions = 0;
  std::string layouts;
  std::string someone;  // an id for the examples
};

Seen look(CourseFile course, const fs::path& roster, std::span<const Problem> problems, const Languages& languages) {
  for (CourseProblem& problem : course.problems)
    problem.rosters = roster.empty() ? std::vector<fs::path>() : std::vector{roster};
  const CourseRun run(course, problems, languages, "");
  const Collected& intake = run.intake();
  Seen seen{.roster = roster,
            .submissions = intake.submissions.size(),
            .layouts = join({intake.layouts.begin(), intake.layouts.end()}, ", ")};
  std::set<NameAndId> submitters;
  for (const Submission& one : intake.submissions) {
    submitters.emplace(one.contestant, one.id);
    seen.has_times |= one.handed_in.has_value();
    if (seen.someone.empty()) seen.someone = one.id.empty() ? one.contestant : one.id;
  }
  seen.submitters = submitters.size();
  for (const Enrolled& person : run.enrolment().people())
    seen.listed += person.is_listed() && submitters.contains(person.shown) ? 1 : 0;
  if (!roster.empty()) seen.kind = run.enrolment().lists()[0].roster.kind;
  return seen;
}

// Of the tables beside the course file, the one that lists most of those who handed in. gavel's own are passed over.
Seen look_with_likely_roster(const CourseFile& course, const fs::path& folder, std::span<const Problem> problems,
                             const Languages& languages) {
  Seen best = look(course, {}, problems, languages);
  const auto merit = [](const Seen& seen) {
    const bool suits = seen.kind != Roster::Kind::list &&
                       contains(seen.layouts, seen.kind == Roster::Kind::moodle ? "Moodle" : "Canvas");
    return std::pair(suits, seen.listed);
  };
  for (const fs::path& file : list_folder(folder)) {
    if (to_lower(file.extension().native()) != ".csv") continue;
    try {
      const Roster roster = read_roster(file);
      if (roster.sheet.cell(0, 0) == "contestant" || file.filename() == "upload.csv") continue;
      Seen seen = look(course, file, problems, languages);
      if (2 * seen.listed > seen.submitters && merit(seen) > merit(best)) best = std::move(seen);
    } catch (const InputError& error) {
      log_debug(error.what());
    }
  }
  return best;
}

std::string course_text(const CourseFile& course, std::span<const Problem> problems, const Seen& seen,
                        const fs::path& folder) {
  const auto word_for = [&](const fs::path& path) { return yaml_word(fs::proximate(path, folder)); };
  std::vector<std::string> exports;
  for (const fs::path& path : course.problems[0].submissions) exports.push_back(word_for(path));
  std::string listed;
  for (const Problem& problem : problems) {
    const bool is_built_in = std::ranges::count(built_in_folders(), problem.info.origin) > 0;
    const fs::path relative = fs::proximate(problem.info.origin, folder);
    listed += "  " + yaml_word(problem.task.name) + ":  # " + plural(problem.task.tests.size(), "test") + "\n";
    if (!is_built_in && relative != problem.task.name) listed += "    path: " + yaml_word(relative) + "\n";
    if (problem.task.scoring.max_score)
      listed +=
          "    points: " + (problem.task.scoring.is_scored ? to_text(*problem.task.scoring.max_score) : "10") + "\n";
    if (!problem.task.scoring.is_scored) listed += "    per_test_score: true  # false: all or nothing\n";
  }
  const std::string off = seen.roster.empty() ? "# " : "";
  const bool is_moodle = seen.kind == Roster::Kind::moodle || contains(seen.layouts, "Moodle");
  return substitute(read_file(data_folder() / "cli/course/course.yaml", kib(64)),
                    {{"submissions", exports.size() == 1 ? exports[0] : "[" + join(exports, ", ") + "]"},
                     {"seen", seen.layouts + ": " + plural(seen.submissions, "submission") + " by " +
                                  plural(seen.submitters, "student")},
                     {"roster", off + "roster: " + (seen.roster.empty() ? "roster.csv" : word_for(seen.roster))},
                     {"times", seen.has_times ? "Hand-in times were found."
                                              : "No hand-in times were found, and without them there is no penalty."},
                     {"problems", listed},
                     {"problem", yaml_word(problems[0].task.name)},
                     {"id", yaml_word(seen.someone)},
                     {"gradebook", off + "gradebook: upload.csv"},
                     {"moodle", std::string(is_moodle ? "" : "# ") + "moodle_feedback: feedback.zip"}},
                    "{{", "}}");
}

}  // namespace

std::string init_course(const InitRequest& request) {
  const fs::path& file = request.file;
  if (file != "-" && !is_course_file(file)) throw InputError(file.string() + ": a course file's name ends in .yaml");
  require_writable(file);
  if (file != "-" && fs::exists(file)) throw InputError(file.string() + ": already exists; --out names another file");
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";

  const std::vector<Problem> problems = load_problems(request.problems);
  CourseFile course;
  for (const Problem& problem : problems) {
    require_tests(problem);
    const auto shares_it = [&](const Problem& other) { return other.info.origin == problem.info.origin; };
    if (std::ranges::count_if(problems, shares_it) > 1 || !fs::exists(problem.info.origin))
      throw InputError(request.problems + ": a course needs a folder or an archive for each problem");
    course.problems.push_back({.name = problem.task.name, .submissions = request.submissions});
  }
  const Languages languages = Languages::standard();
  const Seen seen = request.roster.empty() ? look_with_likely_roster(course, folder, problems, languages)
                                           : look(course, request.roster, problems, languages);
  if (seen.submissions == 0)
    throw InputError(request.submissions[0].string() + ": holds no submission; gavel grade --dry-run says why");

  std::string text = course_text(course, problems, seen, folder);
  if (file != "-") write_new_file(file, [&](const fs::path& path) { write_file(path, text); });
  return text;
}

}  // namespace gavel
