// Classes are made up from a seed, and written out as each platform would. Every mark in the gradebook must then be
// right or empty. No program is run: each holds its score in a comment.

#include "runner/report/gradebook.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "runner/base/error.hpp"
#include "runner/classroom/course/marks.hpp"

namespace gavel {
namespace {

constexpr int kClasses = 25;
constexpr int kStudents = 12;

enum class Export { moodle, blind, canvas, blackboard, gradescope, brightspace, autolab, folders };
enum class Teams { none, listed, unlisted };

struct Form {
  std::string name;
  Export platform;
  Teams teams;
  double most_withheld;  // so that withholding everything is no way to pass
};

// Days are of March 2026, and the deadline ends the first.
struct Attempt {
  int day = 1;
  int hour = 0;
  int score = 0;
};

struct Person {
  std::string first;
  std::string last;
  int number = 0;
  std::size_t team = 0;
  int due = 1;
  bool is_listed = true;
  bool is_renamed = false;  // the roster has another name

  std::string name() const { return first + " " + last; }
  std::string listed_name() const { return is_renamed ? "Wei Zhang" : name(); }
  std::string login() const { return fmt::format("u{}", number); }
};

class MadeUpClass {
 public:
  MadeUpClass(Form form, unsigned seed) : form_(std::move(form)), random_(seed) {
    const auto firsts = split_words("Ann Bo Cy Di Eve Jörg Łukasz Mei Omar Pia Raj Zoë");
    const auto lasts = split_words("Lee Ray Fox Kim O'Neil Müller Smith-Jones Li Diaz Novak");
    for (int index = 0; index < kStudents; ++index) {
      Person& person = people_.emplace_back(Person{firsts[below(12)], lasts[below(10)], 101 + index});
      if (index > 0 && below(25) == 0)
        std::tie(person.first, person.last) = std::tie(people_[0].first, people_[0].last);
      if (below(6) == 0) person.due += 1 + below(3);
      person.is_renamed = below(60) == 0;
      person.is_listed = form_.teams != Teams::none || below(60) > 0;
      if (index == 0 || form_.teams == Teams::none || below(5) < 2) work_.push_back(some_attempts());
      person.team = work_.size() - 1;
    }
    if (form_.platform == Export::brightspace || form_.platform == Export::folders) list_all_namesakes();
    for (std::size_t team = 0; team < work_.size(); ++team) write_work(team);
  }

  // By the students' places on the roster.
  std::vector<double> right_marks() const {
    std::vector<double> marks;
    for (const Person& person : people_) {
      const std::vector<Attempt>& own = work_[person.team];
      if (person.is_listed)
        marks.push_back(own.empty() ? 0 : own.back().score * (1 - 0.1 * std::max(own.back().day - person.due, 0)));
    }
    return marks;
  }

  std::vector<std::string> gradebook(const Languages& languages) const {
    write("roster.csv", roster());
    const CourseFile course = read_course(Yaml::parse(course_text(), "course.yaml"), root_.path() / "course.yaml", {});
    Enrolment enrolment(course, "");
    enrolment.add(
        collect_submissions(course.problems[0].submissions, {{"sum"}}, languages, "", Attempts::latest_of_each_export),
        {"sum"});
    const Collected intake = enrolment.finish();
    Results results{.problems = {{.name = "sum", .max_score = 10, .is_proven = true}}, .missing = intake.missing};
    for (const Submission& one : intake.submissions)
      results.submissions.push_back(
          {.submission = one, .score = std::stod(one.snapshot->files.at(0).content.substr(1))});
    Marker(course, enrolment).mark(results);
    const Sheet sheet = fill_gradebooks(course, enrolment, results).at(0);
    const auto is_marks = [](const std::string& title) { return title == "Grade" || title.starts_with("sum"); };
    const std::size_t column = std::ranges::find_if(sheet.rows[0], is_marks) - sheet.rows[0].begin();
    std::vector<std::string> cells;
    for (std::size_t row = 1; row < sheet.rows.size(); ++row) cells.push_back(sheet.cell(row, column));
    return cells;
  }

 private:
  int below(unsigned bound) { return static_cast<int>(random_() % bound); }
  bool is_moodle() const { return form_.platform == Export::moodle || form_.platform == Export::blind; }

  // Where files have only names, nothing tells a student from a namesake whom the roster lacks or calls otherwise.
  void list_all_namesakes() {
    for (Person& person : people_) {
      if (std::ranges::count(people_, person.name(), &Person::name) == 1) continue;
      person.is_listed = true;
      person.is_renamed = false;
    }
  }

  std::vector<Attempt> some_attempts() {
    std::vector<Attempt> attempts;
    int day = 1;
    for (int count = below(6) == 0 && !work_.empty() ? 0 : 1 + below(3), hour = 9; count > 0; --count, hour += 2) {
      day += below(7) == 0 ? 1 + below(2) : 0;
      attempts.push_back({day, hour, 1 + below(10)});
    }
    return attempts;
  }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((root_.path() / name).parent_path());
    write_file(root_.path() / name, text);
  }

  static std::string team_name(std::size_t team) { return fmt::format("Team {}", team + 1); }
  static std::string iso_time(const Attempt& one) {
    return fmt::format("2026-03-{:02} {:02}:30:00", one.day, one.hour);
  }
  static std::string moodle_time(int day, const std::string& time) {
    return fmt::format("\"{}, {} March 2026, {}\"",
                       split_words("Sunday Monday Tuesday Wednesday Thursday Friday Saturday")[(day - 1) % 7], day,
                       time);
  }

  std::vector<Person> members(std::size_t team) const {
    std::vector<Person> found;
    std::ranges::copy_if(people_, std::back_inserter(found), [&](const Person& one) { return one.team == team; });
    return found;
  }

  // Empty for an attempt that the platform does not export.
  std::string file_name(std::size_t team, std::size_t index) {
    const std::vector<Person> own = members(team);
    const Attempt& attempt = work_[team][index];
    const bool is_last = index + 1 == work_[team].size();
    const bool is_team = form_.teams != Teams::none;
    const Person& by = own[below(own.size())];
    switch (form_.platform) {
      case Export::moodle:
      case Export::blind:
        // A group's id may well be some student's.
        return !is_last ? ""
                        : fmt::format("{}_{}_assignsubmission_file/sum.py",
                                      is_team                           ? team_name(team)
                                      : form_.platform == Export::blind ? "Participant"
                                                                        : by.name(),
                                      is_team ? 101 + static_cast<int>(team) : by.number);
      case Export::canvas: {
        std::string name = to_lower(is_team ? team_name(team) : by.last + by.first);
        std::erase_if(name, [](char c) { return !is_word_character(c); });
        const bool is_late = std::ranges::any_of(own, [&](const Person& one) { return attempt.day > one.due; });
        const std::array<std::string, 3> endings{"", "-1", "-0b5e7c1a-22d4-4f6e-9a31-7c5d3e8f9a10"};
        return !is_last ? ""
                        : fmt::format("{}_{}{}_{}_sum{}.py", name, is_late ? "LATE_" : "", by.number, 9000 + team,
                                      endings.at(index));
      }
      case Export::blackboard:
        return fmt::format("HW 1_{}_attempt_2026-03-{:02}-{:02}-30-00_sum.py", by.login(), attempt.day, attempt.hour);
      case Export::gradescope:
        return is_last ? fmt::format("submission_{}/sum.py", team) : "";
      case Export::brightspace:
        return fmt::format("3{}-77120 - {} - Mar {}, 2026 {}30 {} - sum.py", by.number, by.name(), attempt.day,
                           (attempt.hour + 11) % 12 + 1, attempt.hour < 12 ? "AM" : "PM");
      case Export::autolab:
        return fmt::format("{}@example.org_{}_handin.py", by.login(), index + 8);
      case Export::folders:
        return fmt::format("hw1 {}{}/sum.py", team % 3 == 0 ? by.login() + "@example.org" : by.name(),
                           index == 0 ? "" : fmt::format(" v{}", index + 1));
    }
    return {};
  }

  void write_work(std::size_t team) {
    // Two people cannot both have a folder of one name.
    const bool is_taken =
        form_.platform == Export::folders && team % 3 != 0 && !folders_.insert(members(team)[0].name()).second;
    for (std::size_t index = 0; index < work_[team].size(); ++index) {
      const std::string name = file_name(team, index);
      if (!name.empty())
        write("export/" + (is_taken ? replace_all(name, "hw1", "hw1 other") : name),
              fmt::format("# {}\n", work_[team][index].score));
    }
    if (form_.platform != Export::gradescope || work_[team].empty()) return;
    metadata_ += fmt::format("submission_{}:\n  :created_at: {}\n  :submitters:\n", team, iso_time(work_[team].back()));
    for (const Person& one : members(team))
      metadata_ += fmt::format("  - :name: {}\n    :sid: '{}'\n", one.name(), one.number);
    write("export/submission_metadata.yml", metadata_);
  }

  std::string worksheet_row(const Person& one) const {
    const std::vector<Attempt>& own = work_[one.team];
    const bool is_granted = one.due > 1 && one.number % 2 == 0;
    const std::string granted =
        is_granted ? " - Extension granted until: " + replace_all(moodle_time(one.due, "11:59 PM"), "\"", "") : "";
    return fmt::format("Participant {},{}\"{}{}\",,{},,{},10.00,Yes,{},-,\n", one.number,
                       form_.platform == Export::blind ? "" : one.listed_name() + ",",
                       own.empty() ? "No submission" : "Submitted for grading", granted,
                       moodle_time(is_granted ? 1 : one.due, "11:59 PM"),
                       form_.teams == Teams::none ? "" : team_name(one.team) + ",",
                       own.empty() ? "-" : moodle_time(own.back().day, fmt::format("{}:30", own.back().hour)));
  }

  std::string roster() const {
    const bool has_times = form_.platform == Export::autolab || form_.platform == Export::folders;
    std::string text =
        fmt::format("name,id,username,email,{},submitted,Grade\n", form_.teams == Teams::listed ? "team" : "section");
    if (is_moodle()) {
      text = fmt::format(
          "Identifier,{}Status,Allow submissions from,Due date,Cut-off date,{}Grade,Maximum grade,Grade can be changed,"
          "Last modified (submission),Last modified (grade),Feedback comments\n",
          form_.platform == Export::blind ? "" : "Full name,", form_.teams == Teams::none ? "" : "Group,");
    }
    if (form_.platform == Export::canvas) text = "Student,ID,SIS Login ID,Section,sum (7),Midterm (8)\n";
    if (form_.platform == Export::brightspace)
      text = "OrgDefinedId,Username,Name,sum Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n";
    for (const Person& one : people_) {
      const std::vector<Attempt>& own = work_[one.team];
      if (!one.is_listed) continue;
      if (is_moodle()) {
        text += worksheet_row(one);
      } else if (form_.platform == Export::canvas) {
        text += fmt::format("\"{}\",{},{},A,,\n", one.is_renamed ? "Zhang, Wei" : one.last + ", " + one.first,
                            one.number, one.login());
      } else if (form_.platform == Export::brightspace) {
        text += fmt::format("#{},#{},{},,#\n", one.number, one.login(), one.listed_name());
      } else {
        text += fmt::format("{0},{1},{2},{2}@example.org,{3},{4},\n", one.listed_name(), one.number, one.login(),
                            team_name(one.team), has_times && !own.empty() ? iso_time(own.back()) : "");
      }
    }
    return text;
  }

  std::string course_text() const {
    std::string text =
        "submissions: export\nroster: roster.csv\nproblems: [sum]\ndeadline: 2026-03-01 23:59\n"
        "late:\n  penalty: 10%\n  per: day\n  extensions:\n";
    for (const Person& one : people_) {
      if (one.due > 1 && one.is_listed && !is_moodle())
        text += fmt::format("    - {{id: {}, days: {}}}\n", one.number, one.due - 1);
    }
    if (form_.platform != Export::canvas || form_.teams != Teams::listed) return text;
    text += "teams:\n";
    for (std::size_t team = 0; team < work_.size(); ++team) {
      text += "  " + team_name(team) + ":\n";
      for (const Person& one : members(team)) text += fmt::format("    - {}\n", one.number);
    }
    return text;
  }

  Form form_;
  std::mt19937 random_;
  TempFolder root_;
  std::vector<Person> people_;
  std::vector<std::vector<Attempt>> work_;  // by team; without teams, everyone is one
  std::set<std::string> folders_;
  std::string metadata_;
};

class Gradebooks : public ::testing::TestWithParam<Form> {};

TEST_P(Gradebooks, HoldRightMarksOrNone) {
  const Languages languages({GAVEL_SOURCE_DIR "/runner/program/languages/languages.yaml"});
  int marks = 0;
  int withheld = 0;
  // With --gtest_shuffle, each run has other classes.
  const unsigned first = GTEST_FLAG_GET(shuffle) ? kClasses * ::testing::UnitTest::GetInstance()->random_seed() : 0;
  for (unsigned seed = first; seed < first + kClasses; ++seed) {
    const MadeUpClass made(GetParam(), seed);
    const std::vector<double> right = made.right_marks();
    const std::vector<std::string> cells = made.gradebook(languages);
    ASSERT_EQ(cells.size(), right.size());
    for (std::size_t row = 0; row < right.size(); ++row) {
      ++marks;
      withheld += cells[row].empty() ? 1 : 0;
      if (cells[row].empty()) continue;
      EXPECT_NEAR(std::stod(cells[row]), right[row], 1e-9) << "seed " << seed << ", student " << row;
    }
  }
  fmt::print("{}: {} of {} marks withheld\n", GetParam().name, withheld, marks);
  EXPECT_LE(withheld, GetParam().most_withheld * marks);
}

INSTANTIATE_TEST_SUITE_P(OfMadeUpClasses, Gradebooks,
                         ::testing::Values(Form{"Moodle", Export::moodle, Teams::none, 0.06},
                                           Form{"MoodleGroups", Export::moodle, Teams::listed, 0},
                                           Form{"MoodleBlind", Export::blind, Teams::none, 0},
                                           Form{"MoodleBlindGroups", Export::blind, Teams::listed, 0},
                                           Form{"Canvas", Export::canvas, Teams::none, 0.35},
                                           Form{"CanvasGroups", Export::canvas, Teams::listed, 0.35},
                                           Form{"CanvasUnlistedGroups", Export::canvas, Teams::unlisted, 0.8},
                                           Form{"Blackboard", Export::blackboard, Teams::none, 0.1},
                                           Form{"BlackboardGroups", Export::blackboard, Teams::listed, 0},
                                           Form{"GradescopeGroups", Export::gradescope, Teams::unlisted, 0.05},
                                           Form{"Brightspace", Export::brightspace, Teams::none, 0.35},
                                           Form{"Autolab", Export::autolab, Teams::none, 0.1},
                                           Form{"Folders", Export::folders, Teams::none, 0.35}),
                         [](const auto& form) { return form.param.name; });

}  // namespace
}  // namespace gavel
