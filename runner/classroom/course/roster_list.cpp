// A roster that a teacher typed, or that a registry gave them. Its columns are known by their headers, or else by what
// they hold.

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/classroom/course/roster.hpp"

namespace gavel {
namespace {

constexpr std::size_t kRowsForHeader = 20;

// In each, an earlier word is the surer sign.
constexpr std::string_view kNameHeaders =
    "fullname studentname name student contestant participant 姓名 学生姓名 名字 氏名 이름 성명 ФИО имя nombrecompleto "
    "nombre "
    "nom nome naam";
constexpr std::string_view kFirstHeaders = "firstname givenname forename first vorname prénom voornaam 名";
constexpr std::string_view kLastHeaders =
    "lastname surname familyname last nachname apellidos apellido cognome achternaam фамилия 姓";
constexpr std::string_view kIdHeaders =
    "id studentid sid canvasuserid orgdefinedid idnumber studentnumber studentno userid identifier matrikelnummer "
    "matrikelnr matrícula 学号 學號 "
    "考号 "
    "学籍番号 학번 rollnumber rollno username login loginid user netid githubusername github email emailaddress mail "
    "number no";
constexpr std::string_view kTimeHeaders =
    "submitted submittedat submittedon submissiontime submissiondate handedin handintime timestamp 提交时间";
constexpr std::string_view kTeamHeaders = "team teamname groupname 小组";
constexpr std::string_view kGroupHeaders = "group gruppe groupe grupo gruppo groep grupa группа";
constexpr std::string_view kGradeHeaders = "grade mark marks score total points 成绩 分数";
constexpr std::string_view kCommentHeaders = "comment comments feedback 评语";

using Columns = std::vector<std::size_t>;

Columns columns_called(const Sheet& sheet, std::size_t header, std::string_view words) {
  std::vector<std::string> keys;
  for (const std::string& cell : sheet.rows[header]) keys.push_back(header_key(cell));
  Columns found;
  for (const std::string& word : split_words(words)) {
    if (const auto key = std::ranges::find(keys, header_key(word)); key != keys.end())
      found.push_back(key - keys.begin());
  }
  return found;
}

struct ListLayout {
  Columns names;  // the parts, in order
  Columns ids;
};

ListLayout layout_by_header(const Sheet& sheet, std::size_t header) {
  const Columns whole = columns_called(sheet, header, kNameHeaders);
  const Columns first = columns_called(sheet, header, kFirstHeaders);
  const Columns last = columns_called(sheet, header, kLastHeaders);
  ListLayout layout{.ids = columns_called(sheet, header, kIdHeaders)};
  const bool is_full = !whole.empty() && header_key(sheet.cell(header, whole[0])) == "fullname";
  if (!is_full && !first.empty() && !(last.empty() && whole.empty())) {
    layout.names = {first[0], last.empty() ? whole[0] : last[0]};
  } else if (!is_full && !last.empty() && !whole.empty()) {
    layout.names = {whole[0], last[0]};
  } else if (!whole.empty()) {
    layout.names = {whole[0]};
  }
  return layout;
}

bool looks_like_id(const std::string& cell) {
  return !contains(cell, " ") && (contains(cell, "@") || std::ranges::any_of(cell, is_digit));
}

bool looks_like_name(const std::string& cell) { return !folded_words(cell).empty() && !looks_like_id(cell); }

// Fills in what the header does not say. A column counts if nearly all its cells are of the kind, and differ.
void complete_by_content(const Sheet& sheet, const std::vector<std::size_t>& rows, ListLayout& layout) {
  std::size_t width = 0;
  for (const std::size_t row : rows) width = std::max(width, sheet.rows[row].size());
  const ListLayout stated = layout;
  for (std::size_t column = 0; column < std::min<std::size_t>(width, 50); ++column) {
    if (std::ranges::count(stated.names, column) + std::ranges::count(stated.ids, column) > 0) continue;
    std::set<std::string> ids;
    std::set<std::string> names;
    for (const std::size_t row : rows) {
      if (looks_like_id(sheet.cell(row, column))) ids.insert(sheet.cell(row, column));
      if (looks_like_name(sheet.cell(row, column))) names.insert(sheet.cell(row, column));
    }
    if (stated.ids.empty() && !ids.empty() && ids.size() + 1 >= rows.size() && 2 * ids.size() >= rows.size()) {
      layout.ids.push_back(column);
    } else if (stated.names.empty() && 2 * names.size() > rows.size() &&
               (layout.names.empty() || (layout.names.size() == 1 && layout.names[0] + 1 == column))) {
      layout.names.push_back(column);
    }
  }
  // 1, 2, 3 only numbers the rows.
  if (stated.ids.empty() && layout.ids.size() > 1 && sheet.cell(rows.back(), layout.ids[0]).size() <= 3)
    layout.ids.erase(layout.ids.begin());
}

Student student_in(const Roster& roster, std::size_t row, const ListLayout& layout) {
  const Sheet& sheet = roster.sheet;
  Student student{row};
  for (const std::size_t column : layout.names) student.name += " " + sheet.cell(row, column);
  student.name = join(split_words(student.name), " ");
  for (const std::size_t column : layout.ids) {
    std::string id = sheet.cell(row, column);
    if (id.starts_with('#')) id.erase(0, 1);
    if (column == layout.ids[0] || (student.id.empty() && roster.kind == Roster::Kind::brightspace)) student.id = id;
    const bool is_serial =
        roster.header && contains(" no number ", " " + header_key(sheet.cell(*roster.header, column)) + " ");
    if (column != layout.ids[0] && !is_serial) student.other_ids.push_back(id);
  }
  if (contains(to_lower(student.id), "e+") && parse_decimal(student.id))
    throw InputError(sheet.where(row) + ": a spreadsheet has rounded the id to " + student.id +
                     "; format the column as text");
  if (student.name.empty()) student.name = student.id;
  return student;
}

// In a language that has no words here. A login need have no digit, so that alone does not tell.
bool starts_with_header(const Sheet& sheet, const std::vector<std::size_t>& rows, const ListLayout& layout) {
  if (layout.ids.empty() || looks_like_id(sheet.cell(rows[0], layout.ids[0]))) return false;
  const std::string last = sheet.cell(rows.back(), layout.ids[0]);
  const auto is_one_word = [&](std::size_t row) { return !contains(sheet.cell(row, layout.names[0]), " "); };
  return contains(last, "@") || 2 * std::ranges::count_if(last, is_digit) >= std::ssize(last) ||
         (!layout.names.empty() && is_one_word(rows[0]) && !is_one_word(rows.back()));
}

}  // namespace

void read_plain_list(Roster& roster) {
  const Sheet& sheet = roster.sheet;
  ListLayout layout;
  std::size_t known = 0;
  for (std::size_t row = 0; row < std::min(sheet.rows.size(), kRowsForHeader); ++row) {
    const ListLayout found = layout_by_header(sheet, row);
    if (found.names.size() + found.ids.size() <= known) continue;
    known = found.names.size() + found.ids.size();
    layout = found;
    roster.header = row;
  }
  // Brightspace starts its ids with a "#", which elsewhere starts a comment.
  if (roster.header && !columns_called(sheet, *roster.header, "endoflineindicator").empty())
    roster.kind = Roster::Kind::brightspace;
  const bool has_comments = roster.kind == Roster::Kind::list;
  std::vector<std::size_t> rows;
  for (std::size_t row = roster.header ? *roster.header + 1 : 0; row < sheet.rows.size(); ++row) {
    const bool repeats_header = roster.header && sheet.rows[row] == sheet.rows[*roster.header];
    if (!sheet.is_blank(row) && !repeats_header && !(has_comments && sheet.cell(row, 0).starts_with('#')))
      rows.push_back(row);
  }
  if (rows.empty()) return;
  complete_by_content(sheet, rows, layout);
  if (layout.names.empty() && layout.ids.empty())
    throw InputError(sheet.name + ": has no column of names or ids; give them the headers 'name' and 'id'");
  if (!roster.header && starts_with_header(sheet, rows, layout)) {
    roster.header = rows[0];
    rows.erase(rows.begin());
  }
  for (const std::size_t row : rows) {
    Student student = student_in(roster, row, layout);
    if (!folded_words(student.name + student.id).empty()) roster.students.push_back(std::move(student));
  }
  if (!roster.header) return;
  const auto first_called = [&](std::string_view words) {
    const Columns found = columns_called(sheet, *roster.header, words);
    return found.empty() ? Roster::Column() : found[0];
  };
  roster.time = first_called(kTimeHeaders);
  roster.grade = first_called(kGradeHeaders);
  roster.comment = first_called(kCommentHeaders);
  roster.team_may_be_section = !first_called(kTeamHeaders);
  roster.team = first_called(roster.team_may_be_section ? kGroupHeaders : kTeamHeaders);
}

}  // namespace gavel
