// When a roster's students handed in, and by when they had to.

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/classroom/course/roster.hpp"
#include "runner/classroom/intake/dates.hpp"

namespace gavel {
namespace {

// One date such as 03/14/2026 tells how to read the whole column.
void read_times(Roster& roster, std::size_t column, std::optional<std::time_t> near) {
  const Sheet& sheet = roster.sheet;
  std::set<DayOrder> orders;
  for (const Student& student : roster.students) {
    const std::string text = sheet.cell(student.row, column);
    if (!contains(text, "/") && !contains(text, "-")) continue;
    const bool day_first = parse_moment(text, DayOrder::day_first, near).has_value();
    if (day_first != parse_moment(text, DayOrder::month_first, near).has_value())
      orders.insert(day_first ? DayOrder::day_first : DayOrder::month_first);
  }
  for (Student& student : roster.students) {
    const std::string text = sheet.cell(student.row, column);
    if (text.empty() || text == "-") continue;
    if (const auto moment = parse_moment(text, orders.size() == 1 ? *orders.begin() : DayOrder::unknown, near)) {
      student.handed_in = moment->first;
    } else {
      student.time_fault = sheet.where(student.row) + ": '" + excerpt(text, 60) +
                           "' is no date, or could be either of two; write it as 2026-03-01 23:59";
    }
  }
}

// A status ends in "... - Extension granted until: Friday, 6 March 2026, 11:59 PM". No other part of one has a year.
std::string extension_in(const std::string& status) {
  static const RE2 part(R"( \p{Pd} ((?:\P{Pd}|\S\p{Pd})*\p{Nd}{4}.*))");
  static const RE2 label(R"(^[^\p{Nd}]*[:：])");
  std::string text;
  if (!RE2::PartialMatch(status, part, &text) || !looks_like_time(text)) return {};
  RE2::Replace(&text, label, "");
  return text;
}

// If anyone has dates of their own, a worksheet has three columns after the status: the opening, the due date and the
// cut-off.
Roster::Column find_due_dates(const Roster& roster) {
  const auto holds_dates = [&](std::size_t column) {
    return std::ranges::all_of(roster.students, [&](const Student& student) {
      const std::string cell = roster.sheet.cell(student.row, column);
      return cell.empty() || (looks_like_time(cell) && extension_in(cell).empty());
    });
  };
  const auto is_used = [&](std::size_t column) {
    return std::ranges::any_of(roster.students, [&](auto& one) { return !roster.sheet.cell(one.row, column).empty(); });
  };
  for (std::size_t column = 0; column < roster.sheet.rows[roster.header.value_or(0)].size(); ++column) {
    if (header_key(roster.sheet.cell(roster.header.value_or(0), column)) == "duedate") return column;
  }
  for (std::size_t column = 3; column + 1 < roster.grade.value_or(0); ++column) {
    if (is_used(column) && holds_dates(column) && holds_dates(column - 1) && holds_dates(column + 1) &&
        !holds_dates(column - 2))
      return column;
  }
  return std::nullopt;
}

void read_own_deadlines(Roster& roster) {
  const Roster::Column due = find_due_dates(roster);
  for (Student& student : roster.students) {
    const auto read = [&](const std::string& text, std::optional<std::time_t>& deadline) {
      if (text.empty()) return;
      const std::optional<Moment> moment = parse_moment(text);
      if (moment) deadline = moment->last;
      student.has_unread_deadline |= !moment;
    };
    if (due) {
      read(roster.sheet.cell(student.row, *due), student.due);
      roster.dues.insert(student.due.value_or(0));
    }
    for (std::size_t column = 0; column < roster.sheet.rows[student.row].size(); ++column) {
      const std::string title = header_key(roster.sheet.cell(roster.header.value_or(0), column));
      if (title == "status" || (column < roster.grade && title != "group"))
        read(extension_in(roster.sheet.cell(student.row, column)), student.extension);
    }
  }
}

}  // namespace

bool looks_like_time(const std::string& cell) {
  const std::vector<std::string> words = folded_words(cell);
  return cell == "-" ||
         (cell.size() < 200 && words.size() >= 4 && !parse_decimal(cell) &&
          std::ranges::any_of(words, [](auto& word) { return word.size() == 4 && is_digit(word[0]); })) ||
         parse_moment(cell);
}

void read_roster_times(Roster& roster, std::optional<std::time_t> deadline) {
  if (roster.time) read_times(roster, *roster.time, deadline);
  if (roster.kind == Roster::Kind::moodle) read_own_deadlines(roster);
}

}  // namespace gavel
