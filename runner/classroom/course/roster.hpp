#pragma once

#include <ctime>

#include "runner/classroom/course/sheet.hpp"

// The teacher's list of students: Moodle's grading worksheet, Canvas's gradebook, or any table of names and ids.
namespace gavel {

struct Student {
  std::size_t row = 0;
  std::string name;
  std::string id;
  std::vector<std::string> other_ids;  // e-mail addresses, logins and the like
  std::optional<std::time_t> handed_in;
  std::string time_fault;  // why the time in their row cannot be read
};

struct Roster {
  enum class Kind { list, moodle, canvas };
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
};

Roster parse_roster(Sheet sheet);
Roster read_roster(const fs::path& file, const std::string& encoding = {});

// Fills in a roster that no platform made, from its sheet.
void read_plain_list(Roster& roster);

// A header's letters and digits, folded: "idnumber".
std::string header_key(std::string_view text);

// As ids are compared. A spreadsheet drops leading zeros, and may add ".0".
std::string id_key(std::string_view id);

}  // namespace gavel
