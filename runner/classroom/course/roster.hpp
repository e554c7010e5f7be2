#pragma once

#include <ctime>
#include <set>

#include "runner/classroom/course/sheet.hpp"

// The teacher's list of students: Moodle's grading worksheet, Canvas's or Brightspace's gradebook, or any table
// of names and ids.
namespace gavel {

struct Student {
  std::size_t row = 0;
  std::string name;
  std::string id;
  std::vector<std::string> other_ids;  // e-mail addresses, logins and the like
  std::optional<std::time_t> handed_in;
  std::string time_fault;  // why the time in their row cannot be read
  std::string team;
  // Moodle's, each as the last second that is in time.
  std::optional<std::time_t> due;
  std::optional<std::time_t> extension;
  bool has_unread_deadline = false;
};

struct Roster {
  enum class Kind { list, moodle, canvas, brightspace };
  using Column = std::optional<std::size_t>;

  Sheet sheet;
  Kind kind = Kind::list;
  std::optional<std::size_t> header;  // its row
  std::vector<Student> students;
  bool is_blind = false;  // it has no names
  Column time;
  Column grade;
  Column maximum;
  Column comment;
  Column team;
  bool team_may_be_section = false;  // as a list's column "group" may
  std::set<std::time_t> dues;        // all in a worksheet's column of due dates, with 0 for an empty cell
};

// `deadline` helps to read a date such as 26-03-13.
Roster parse_roster(Sheet sheet, std::optional<std::time_t> deadline = {});
Roster read_roster(const fs::path& file, const std::string& encoding = {}, std::optional<std::time_t> deadline = {});

// Fills in the students' hand-in times, due dates and extensions.
void read_roster_times(Roster& roster, std::optional<std::time_t> deadline);
// Whether the cell may be one of a worksheet's times, in any language.
bool looks_like_time(const std::string& cell);

// Fills in a roster that no platform made, from its sheet.
void read_plain_list(Roster& roster);

// A header's letters and digits, folded: "idnumber".
std::string header_key(std::string_view text);

// As ids are compared. A spreadsheet drops leading zeros, and may add ".0".
std::string id_key(std::string_view id);

}  // namespace gavel
