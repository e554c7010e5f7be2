#include "runner/classroom/course/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestRoster = mib(32);
constexpr std::size_t kMostTitleRows = 20;
constexpr std::size_t kMostColumns = 5000;

using Rows = std::vector<std::size_t>;

Rows rows_after(const Sheet& sheet, std::size_t header) {
  Rows rows;
  for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
    if (!sheet.is_blank(row)) rows.push_back(row);
  }
  return rows;
}

Roster::Column column_named(const Sheet& sheet, std::size_t header, std::string_view key) {
  for (std::size_t column = 0; column < sheet.rows[header].size(); ++column) {
    if (header_key(sheet.cell(header, column)) == key) return column;
  }
  return std::nullopt;
}

// The 14 of "Participant 14", which is in the teacher's language.
std::string participant_number(const std::string& cell) {
  const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
  return digits > 0 && std::none_of(cell.begin(), cell.begin() + static_cast<std::ptrdiff_t>(digits), is_digit)
             ? cell.substr(digits)
             : "";
}

// Whatever its language, a worksheet has the grade, its maximum, two times and the comments in this order.
bool find_moodle_columns(Roster& roster, std::size_t header, const Rows& rows) {
  const Sheet& sheet = roster.sheet;
  const auto all = [&](std::size_t column, const auto& holds) {
    return std::ranges::all_of(rows, [&](std::size_t row) { return holds(sheet.cell(row, column)); });
  };
  if (column_named(sheet, header, "gradecanbechanged") || column_named(sheet, header, "maximumgrade")) {
    roster.grade = column_named(sheet, header, "grade");
    roster.maximum = column_named(sheet, header, "maximumgrade");
    roster.time = column_named(sheet, header, "lastmodifiedsubmission");
    roster.comment = column_named(sheet, header, "feedbackcomments");
    roster.team = column_named(sheet, header, "group");
    roster.is_blind = !column_named(sheet, header, "fullname");
    if (roster.grade) return true;
  }
  const std::size_t width = sheet.rows[header].size();
  std::vector<std::size_t> times;
  for (std::size_t column = width; column-- > 2 && !roster.grade;) {
    const std::optional<double> first = parse_decimal(sheet.cell(rows[0], column));
    if (!times.empty() && first && all(column, [&](const std::string& cell) { return parse_decimal(cell) == first; })) {
      roster.maximum = column;
      roster.grade = column - 1;
    } else if (all(column, looks_like_time)) {
      times.push_back(column);
    }
  }
  if (!roster.grade) return false;
  if (times.size() > 1) roster.time = times.back();
  // Without teams, this is a column after whose cells no folder is named.
  if (*roster.grade > 2) roster.team = *roster.grade - 1;
  if (times.front() + 1 < width && !sheet.cell(header, times.front() + 1).empty()) roster.comment = times.front() + 1;
  std::set<std::string> names;
  for (const std::size_t row : rows) names.insert(sheet.cell(row, 1));
  roster.is_blind = 2 * names.size() <= rows.size() && rows.size() > 2;
  return true;
}

bool read_moodle(Roster& roster, std::size_t header) {
  const Sheet& sheet = roster.sheet;
  if (sheet.rows[header].size() < 4 || !participant_number(sheet.cell(header, 0)).empty()) return false;
  const std::size_t id = column_named(sheet, header, "identifier").value_or(0);
  const std::size_t name = column_named(sheet, header, "fullname").value_or(1);
  Rows rows = rows_after(sheet, header);
  const auto is_foreign = [&](std::size_t row) { return participant_number(sheet.cell(row, id)).empty(); };
  if (rows.empty() || is_foreign(rows[0])) return false;
  const Rows all = rows;
  std::erase_if(rows, is_foreign);
  if (!find_moodle_columns(roster, header, rows)) return false;
  for (const std::size_t row : all) {
    if (is_foreign(row) && contains(join(sheet.rows[row], " "), "@"))
      throw InputError(sheet.where(row) + ": expected an identifier such as '" + excerpt(sheet.cell(rows[0], id), 40) +
                       "'");
    const Sheet::Row& cells = sheet.rows[row];
    if (cells.size() > sheet.rows[header].size() && !cells.back().empty())
      throw InputError(sheet.where(row) + ": has more cells than the header, so Moodle would refuse the gradebook");
  }
  for (const std::size_t row : rows) {
    Student& student = roster.students.emplace_back(
        Student{row, sheet.cell(row, roster.is_blind ? id : name), participant_number(sheet.cell(row, id))});
    for (std::size_t column = 0; column < roster.grade.value_or(0); ++column) {
      const std::string key = header_key(sheet.cell(header, column));
      if (contains(sheet.cell(row, column), "@") || key == "idnumber" || key == "username")
        student.other_ids.push_back(sheet.cell(row, column));
    }
  }
  roster.kind = Roster::Kind::moodle;
  return true;
}

bool read_canvas(Roster& roster, std::size_t header) {
  const Sheet& sheet = roster.sheet;
  const Roster::Column id = column_named(sheet, header, "id");
  const Roster::Column section = column_named(sheet, header, "section");
  const Roster::Column whole = column_named(sheet, header, "student");
  const Roster::Column last = column_named(sheet, header, "lastname");
  const Roster::Column first = column_named(sheet, header, "firstname");
  if (!section || !id) return false;
  const bool is_in_order = whole ? *whole == 0 && *id == 1 : last == 0U && first == 1U && *id == 2;
  if (!is_in_order && column_named(sheet, header, "sisloginid"))
    throw InputError(sheet.where(header) +
                     ": Canvas's gradebook must start with its columns Student and ID; export it again");
  if (!is_in_order) return false;
  for (const std::size_t row : rows_after(sheet, header)) {
    const std::string name = sheet.cell(row, 0) + (id == 2U ? ", " + sheet.cell(row, 1) : "");
    // Rows without an id hold the points possible, and how grades are posted.
    if (sheet.cell(row, *id).empty() || name == "Student, Test" || name == "Test Student") continue;
    Student& student = roster.students.emplace_back(Student{row, name, sheet.cell(row, *id)});
    for (std::size_t column = *id + 1; column < *section; ++column) {
      if (header_key(sheet.cell(header, column)) != "rootaccount") student.other_ids.push_back(sheet.cell(row, column));
    }
  }
  roster.kind = Roster::Kind::canvas;
  return true;
}

bool means_no_team(const std::string& cell) {
  static const std::set<std::string> words{"",        "na",   "no",    "none",       "null", "noteam",
                                           "nogroup", "solo", "alone", "individual", "tbd",  "unassigned"};
  return words.contains(header_key(cell));
}

}  // namespace

std::string header_key(std::string_view text) { return join(folded_words(text), ""); }

std::string id_key(std::string_view id) {
  std::string key = fold_text(trim(id));
  if (key.starts_with("=\"") && key.ends_with('"') && key.size() > 2) key = key.substr(2, key.size() - 3);
  if (key.starts_with('\'') || key.starts_with('#')) key.erase(0, 1);
  if (key.ends_with(".0") && parse_number(key)) key.resize(key.size() - 2);
  if (!key.empty() && std::ranges::all_of(key, is_digit))
    key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
  return key;
}

Roster parse_roster(Sheet sheet, std::optional<std::time_t> deadline) {
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    if (sheet.rows[row].size() > kMostColumns) throw InputError(sheet.where(row) + ": more than 5000 columns");
  }
  Roster roster{std::move(sheet)};
  for (std::size_t row = 0; row < std::min(roster.sheet.rows.size(), kMostTitleRows) && !roster.header; ++row) {
    if (read_canvas(roster, row) || read_moodle(roster, row)) roster.header = row;
  }
  if (!roster.header) {
    roster = {std::move(roster.sheet)};
    read_plain_list(roster);
  }
  if (roster.students.empty()) throw InputError(roster.sheet.name + ": lists no student");
  std::map<std::string, std::size_t> seen;
  for (Student& student : roster.students) {
    std::erase(student.other_ids, "");
    if (roster.team) student.team = roster.sheet.cell(student.row, *roster.team);
    if (roster.kind != Roster::Kind::moodle && means_no_team(student.team)) student.team.clear();
    const auto [other, is_new] =
        seen.emplace(student.id.empty() ? "\n" + fold_text(student.name) : id_key(student.id), student.row);
    if (is_new) continue;
    throw InputError(roster.sheet.where(student.row) + ": '" +
                     excerpt(student.id.empty() ? student.name : student.id, 60) + "' is also on line " +
                     std::to_string(roster.sheet.lines[other->second]) + "; each student needs an id of their own");
  }
  read_roster_times(roster, deadline);
  return roster;
}

Roster read_roster(const fs::path& file, const std::string& encoding, std::optional<std::time_t> deadline) {
  return parse_roster(parse_sheet(read_file(file, kLargestRoster), file, encoding), deadline);
}

}  // namespace gavel
