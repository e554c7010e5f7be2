#include "runner/engine/init.hpp"

#include <algorithm>

#include "runner/base/draft.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/classroom/course/roster.hpp"
#include "runner/engine/course.hpp"
#include "runner/engine/model_runs.hpp"
#include "runner/engine/problem_request.hpp"
#include "runner/engine/suites.hpp"
#include "runner/formats/catalog.hpp"
#include "runner/report/gradebook.hpp"

namespace gavel {
namespace {

struct Seen {
  fs::path roster;
  Roster::Kind kind = Roster::Kind::list;
  bool has_times = false;
  std::size_t listed = 0;
  std::size_t submitters = 0;
  std::size_t submissions = 0;
  std::string layouts;
  std::string someone;  // an id for the examples
  bool has_moodle_teams = false;
  std::vector<std::string> columns;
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
  seen.has_moodle_teams = run.enrolment().has_moodle_teams();
  if (roster.empty()) return seen;
  seen.kind = run.enrolment().lists()[0].roster.kind;
  seen.columns = assignment_headers(run.enrolment().lists()[0].roster);
  return seen;
}

// Of the tables beside the course file, the one that lists most of those who handed in. gavel's own are passed over.
Seen look_with_likely_roster(const CourseFile& course, const fs::path& folder, std::span<const Problem> problems,
                             const Languages& languages) {
  Seen best = look(course, {}, problems, languages);
  const auto merit = [](const Seen& seen) {
    const bool suits = (seen.kind == Roster::Kind::moodle && contains(seen.layouts, "Moodle")) ||
                       (seen.kind == Roster::Kind::canvas && contains(seen.layouts, "Canvas"));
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

// Such as solution.py in the problem's folder, or sum_model.c or solutions/sum.c beside the course file. Empty unless
// there is just one.
fs::path find_solution(const Problem& problem, const fs::path& folder, bool is_only_problem,
                       const Languages& languages) {
  const auto says_so = [](const std::string& name) {
    return contains(" solution solutions sol model modelsolution reference ref ", " " + header_key(name) + " ");
  };
  std::set<fs::path> found;
  for (const fs::path& place :
       {problem.info.origin, folder, problem.info.origin / "solution", folder / "solution", folder / "solutions"}) {
    for (const fs::path& file : is_folder(place) ? list_folder(place) : std::vector<fs::path>()) {
      const NameParts parts = parse_name(file.stem().native(), {{problem.task.name}});
      const bool is_its = is_within(place, problem.info.origin) || is_only_problem || !parts.problems.empty();
      const bool is_named = place == problem.info.origin / "solution" || says_so(parts.without_problem) ||
                            (parts.is_just_problem() && says_so(place.filename()));
      if (is_its && is_named && languages.of_file(file) != nullptr) found.insert(fs::weakly_canonical(file));
    }
  }
  return found.size() == 1 ? *found.begin() : fs::path();
}

// Whether the problem is a dialogue, only a run of the model solution can tell.
Prompts try_dialogue(const Problem& problem, const fs::path& solution) {
  if (solution.empty() || !problem.task.is<Batch>() || problem.info.format != "plain") return Prompts::none;
  if (problem.task.io.prompts != Prompts::none || !problem.task.io.input_file.empty()) return Prompts::none;
  try {
    Problem solved = problem;
    apply_overrides(solved, {.reference = solution});
    Observer unheard;
    return likely_dialogue(Engine({}, {&solved, 1}, {}, unheard).runtime(), solved);
  } catch (const std::runtime_error& error) {
    log_debug(error.what());  // grading says so again
    return Prompts::none;
  }
}

std::string dialogue_offer(Prompts prompts) {
  if (prompts == Prompts::none) return {};
  return "    dialogue: " + std::string(to_text(prompts)) + "  # the solution prompts, and " +
         (prompts == Prompts::ignored ? "other wording is to cost nothing\n" : "the answers hold the typed lines\n");
}

std::string column_offers(const std::vector<std::string>& columns) {
  if (columns.empty()) return {};
  std::string text =
      "\n# Marks go only into a column that bears a problem's name, or that you name here for the total.\n";
  for (const std::string& column : columns) text += "# column: " + yaml_word(column) + "\n";
  return text;
}

std::string course_text(const CourseFile& course, std::span<const Problem> problems,
                        const std::map<std::string, fs::path>& solutions, const Seen& seen, const fs::path& folder) {
  const auto word_for = [&](const fs::path& path) { return yaml_word(fs::proximate(path, folder)); };
  std::vector<std::string> exports;
  for (const fs::path& path : course.problems[0].submissions) exports.push_back(word_for(path));
  std::string listed;
  for (const Problem& problem : problems) {
    const bool is_built_in = std::ranges::count(built_in_folders(), problem.info.origin) > 0;
    const fs::path relative = fs::proximate(problem.info.origin, folder);
    listed += "  " + yaml_word(problem.task.name) + ":  # " + plural(problem.task.tests.size(), "test") + "\n";
    if (!is_built_in && relative != problem.task.name) listed += "    path: " + yaml_word(relative) + "\n";
    const fs::path& solution = solutions.at(problem.task.name);
    listed += solution.empty() ? "    # solution: FILE  # yours, which is graded first and must get full marks\n"
                               : "    solution: " + word_for(solution) + "\n";
    listed += dialogue_offer(try_dialogue(problem, solution));
    if (problem.task.scoring.max_score)
      listed +=
          "    points: " + (problem.task.scoring.is_scored ? to_text(*problem.task.scoring.max_score) : "10") + "\n";
    if (!problem.task.scoring.is_scored) listed += "    per_test_score: true  # false: all or nothing\n";
  }
  const std::string off = seen.roster.empty() ? "# " : "";
  const bool is_moodle =
      (seen.kind == Roster::Kind::moodle || contains(seen.layouts, "Moodle")) && !seen.has_moodle_teams;
  return substitute(read_file(data_folder() / "cli/course/course.yaml", kib(64)),
                    {{"submissions", exports.size() == 1 ? exports[0] : "[" + join(exports, ", ") + "]"},
                     {"seen", seen.layouts + ": " + plural(seen.submissions, "submission") + " by " +
                                  plural(seen.submitters, "student")},
                     {"roster", off + "roster: " + (seen.roster.empty() ? "roster.csv" : word_for(seen.roster))},
                     {"columns", column_offers(seen.columns)},
                     {"times", seen.has_times ? "Hand-in times were found."
                                              : "No hand-in times were found, and a penalty needs them."},
                     {"problems", listed},
                     {"problem", yaml_word(problems[0].task.name)},
                     {"id", yaml_word(seen.someone)},
                     {"gradebook", off + "gradebook: upload.csv"},
                     {"moodle", std::string(is_moodle ? "" : "# ") + "moodle_feedback: feedback.zip"}},
                    "{{", "}}");
}

}  // namespace

NewCourse init_course(const InitRequest& request) {
  const fs::path& file = request.file;
  if (file != "-" && !is_course_file(file)) throw InputError(file.string() + ": a course file's name ends in .yaml");
  require_writable(file);
  if (file != "-" && fs::exists(file)) throw InputError(file.string() + ": already exists; --out names another file");
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";

  if (!request.solution.empty() && !is_folder(request.solution)) open_file(request.solution);
  const Languages languages = Languages::standard();
  std::vector<Problem> problems = load_problems(request.problems);
  std::map<std::string, fs::path> solutions;
  CourseFile course;
  for (Problem& problem : problems) {
    fs::path& solution = solutions[problem.task.name] = request.solution;
    if (solution.empty()) solution = find_solution(problem, folder, problems.size() == 1, languages);
    if (problem.task.is<Suite>()) {
      apply_overrides(problem, {.reference = solution});
      open_suite(problem, {});
      if (const std::string& fault = problem.task.as<Suite>()->fault; !fault.empty()) throw JudgeError(fault);
    }
    require_tests(problem);
    const auto shares_it = [&](const Problem& other) { return other.info.origin == problem.info.origin; };
    if (std::ranges::count_if(problems, shares_it) > 1 || !fs::exists(problem.info.origin))
      throw InputError(request.problems + ": a course needs a folder or an archive for each problem");
    course.problems.push_back({.name = problem.task.name, .submissions = request.submissions});
  }
  const Seen seen = request.roster.empty() ? look_with_likely_roster(course, folder, problems, languages)
                                           : look(course, request.roster, problems, languages);
  if (seen.submissions == 0)
    throw InputError(request.submissions[0].string() + ": holds no submission; gavel grade --dry-run says why");

  NewCourse made{.offers_columns = !seen.columns.empty()};
  for (const Problem& problem : problems) {
    if (solutions.at(problem.task.name).empty() && !problem.authoring.reference)
      made.unsolved.push_back(problem.task.name);
  }
  made.text = course_text(course, problems, solutions, seen, folder);
  if (file != "-") write_new_file(file, [&](const fs::path& path) { write_file(path, made.text); });
  return made;
}

}  // namespace gavel
