#include "runner/report/gradebook.hpp"

#include <algorithm>
#include <sstream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/comments.hpp"
#include "runner/report/csv.hpp"

namespace gavel {
namespace {

// What follows it in a comment is gavel's, and is replaced the next time.
constexpr std::string_view kCommentStart = "Automatic grading:";

using Problems = std::vector<std::size_t>;  // into Results::problems

constexpr std::size_t kMostListedColumns = 400;
constexpr std::string_view kBrightspaceMark = " Points Grade";

bool has_assignments(const Roster& roster) {
  return roster.kind == Roster::Kind::canvas || roster.kind == Roster::Kind::brightspace;
}

// The "Sum" of Canvas's "Sum (123)", or of Brightspace's "Sum Points Grade <Numeric MaxPoints:10>". Any other header
// stays whole.
std::string assignment_title(const Roster& roster, std::size_t column) {
  std::string title = roster.sheet.cell(roster.header.value_or(0), column);
  if (roster.kind == Roster::Kind::brightspace) return title.substr(0, title.rfind(kBrightspaceMark));
  const std::size_t bracket = title.rfind('(');
  const bool has_id = bracket != title.npos && title.ends_with(')') &&
                      parse_number(title.substr(bracket + 1, title.size() - bracket - 2));
  return has_id || (bracket != title.npos && roster.kind == Roster::Kind::list)
             ? std::string(trim(title.substr(0, bracket)))
             : title;
}

// The others hold totals, and are not imported.
std::vector<std::size_t> assignment_columns(const Roster& roster) {
  std::vector<std::size_t> columns;
  const std::size_t header = roster.header.value_or(0);
  for (std::size_t column = 0; column < roster.sheet.rows[header].size() && has_assignments(roster); ++column) {
    if (assignment_title(roster, column) != roster.sheet.cell(header, column)) columns.push_back(column);
  }
  return columns;
}

Roster::Column stated_column(const Roster& roster, const std::string& name, const std::string& where) {
  if (name.empty() || !roster.header || roster.kind == Roster::Kind::moodle) return std::nullopt;
  std::vector<std::string> titles;
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < roster.sheet.rows[*roster.header].size(); ++column) {
    titles.push_back(assignment_title(roster, column));
    if (header_key(name) == header_key(titles.back()) || name == roster.sheet.cell(*roster.header, column))
      found.push_back(column);
  }
  if (found.size() > 1)
    throw InputError(where + ": " + roster.sheet.name + " has several columns '" + name + "'; give the whole header");
  if (found.empty() && has_assignments(roster))
    throw InputError(where + ": " + roster.sheet.name + " has no column '" + name + "'." + suggestion(name, titles));
  return found.empty() ? Roster::Column() : found[0];
}

// "Lab 2 - sum" and "Homework: sum" are. "Digit sum" and "Quiz 2: sum rule" are other assignments.
bool is_labelled(const std::string& title, const std::string& problem) {
  const std::string key = header_key(title);
  const std::string name = header_key(problem);
  return key.size() > name.size() && key.ends_with(name) &&
         (is_digit(key[key.size() - name.size() - 1]) || header_key(title.substr(title.rfind(':') + 1)) == name);
}

std::string html_text(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

class Filler {
 public:
  Filler(const CourseFile& course, const Enrolment& enrolment, std::size_t list, Results& results)
      : course_(course),
        roster_(enrolment.lists()[list].roster),
        results_(results),
        warnings_(results.warnings),
        sheet_(roster_.sheet),
        standings_(rank_contestants(results)) {
    for (std::size_t index = 0; index < results.problems.size(); ++index) {
      if (std::ranges::count(enrolment.lists()[list].problems, results.problems[index].name) > 0)
        problems_.push_back(index);
    }
    std::map<NameAndId, const Standing*> by_name;
    for (const Standing& standing : standings_) by_name[{standing.name, standing.id}] = &standing;
    for (const Enrolled& person : enrolment.people()) {
      if (person.rows.contains(list)) rows_[person.rows.at(list)->row] = by_name.at(person.shown);
    }
    has_decimal_comma_ = sheet_.delimiter == ';' && roster_.kind == Roster::Kind::list;
    for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
      if (roster_.kind == Roster::Kind::canvas && header_key(sheet_.cell(row, 0)) == "pointspossible")
        points_row_ = row;
    }
    for (const std::string& cell : sheet_.rows[points_row_.value_or(roster_.students[0].row)]) {
      if (parse_decimal(cell) && cell.find_first_of(",.") != cell.npos)
        has_decimal_comma_ = cell[cell.find_last_of(",.")] == ',';
    }
  }

  Sheet fill() {
    if (roster_.kind == Roster::Kind::moodle) fill_moodle();
    if (has_assignments(roster_)) fill_assignments();
    if (roster_.kind == Roster::Kind::list) return fill_list();
    // The importers take the first line for the header, and Canvas knows no other delimiters.
    sheet_.rows.erase(sheet_.rows.begin(),
                      sheet_.rows.begin() + static_cast<std::ptrdiff_t>(roster_.header.value_or(0)));
    std::erase_if(sheet_.rows, [](const Sheet::Row& row) { return trim(join(row, "")).empty(); });
    for (Sheet::Row& row : sheet_.rows)
      row.resize(roster_.kind == Roster::Kind::moodle ? sheet_.rows[0].size()
                                                      : std::max(row.size(), sheet_.rows[0].size()));
    if (sheet_.delimiter != ';') sheet_.delimiter = ',';
    return std::move(sheet_);
  }

 private:
  std::string number(double value) const {
    const std::string text = to_text(value);
    return has_decimal_comma_ ? replace_all(text, ".", ",") : text;
  }

  std::optional<double> worth(const Problems& problems) const {
    double total = 0;
    for (const std::size_t index : problems) {
      if (!results_.problems[index].max_score) return std::nullopt;
      total += results_.problems[index].max_score.value_or(0);
    }
    return total;
  }

  void put_marks(std::size_t column, const Problems& problems, std::optional<double> maximum) {
    const double own = worth(problems).value_or(0);
    const double factor = maximum > 0 && own > 0 ? maximum.value_or(0) / own : 1;
    if (std::abs(factor - 1) > kScoreNoise) {
      warnings_.push_back(sheet_.name + ": '" + sheet_.cell(roster_.header.value_or(0), column) + "' is out of " +
                          to_text(own * factor) + ", and the course gives " + to_text(own) +
                          ", so the marks there are scaled");
    }
    std::vector<std::string> replaced;
    for (const auto& [row, standing] : rows_) {
      std::optional<double> total = 0;
      for (const std::size_t index : problems) {
        const std::optional<double> mark = standing->entries[index].score();
        total = total && mark ? std::optional(*total + *mark * factor) : std::nullopt;
      }
      if (roster_.kind == Roster::Kind::canvas && to_lower(sheet_.cell(row, column)) == "ex") continue;  // excused
      if (roster_.kind == Roster::Kind::moodle && total && maximum && (*total < 0 || *total > *maximum + kScoreNoise)) {
        warnings_.push_back(with_id(standing->name, standing->id) + ": Moodle takes no " + to_text(*total) +
                            ", so the gradebook has the nearest mark that it does");
        total = std::clamp(*total, 0.0, std::max(*maximum, 0.0));
      }
      if (total && factor != 1) total = std::round(*total * 100) / 100;
      if (const std::string old = sheet_.cell(row, column);
          !old.empty() && (!total || parse_decimal(old) != parse_decimal(number(*total))))
        replaced.push_back(standing->name + "'s " + old);
      sheet_.set(row, column, total ? number(*total) : "");
    }
    if (replaced.empty()) return;
    warnings_.push_back(sheet_.name + ": the gradebook changes " + plural(replaced.size(), "mark") + " that '" +
                        sheet_.cell(roster_.header.value_or(0), column) + "' already had, such as " + replaced[0]);
  }

  void put_comments(std::size_t column) {
    for (const auto& [row, standing] : rows_) {
      std::vector<std::string> parts;
      for (const std::size_t index : problems_)
        parts.push_back(comment_on(standing->entries[index], results_.problems[index]));
      const std::string old = sheet_.cell(row, column);
      const std::string_view kept = trim(std::string_view(old).substr(0, old.find(kCommentStart)));
      const std::string text = as_text_cell(join(parts, " | "));
      sheet_.set(row, column,
                 std::string(kept) + (kept.empty() ? "" : " ") + std::string(kCommentStart) + " " +
                     (roster_.kind == Roster::Kind::moodle ? html_text(text) : text));
    }
  }

  void fill_moodle() {
    const std::size_t first = roster_.students[0].row;
    put_marks(roster_.grade.value(), problems_, parse_decimal(sheet_.cell(first, roster_.maximum.value())));
    if (roster_.comment) {
      put_comments(*roster_.comment);
    } else {
      warnings_.push_back(sheet_.name +
                          ": has no column for comments; turn on \"Feedback comments\" in the assignment");
    }
    // To Moodle's reader, a backslash hides the quote after it. The cells that it imports are HTML.
    for (const auto& [row, standing] : rows_) {
      for (std::string& cell : sheet_.rows[row]) cell = replace_all(cell, "\\", "&#92;");
    }
  }

  bool is_unmarked(std::size_t column) const {
    return std::ranges::all_of(rows_, [&](const auto& row) {
      const std::string cell = to_lower(sheet_.cell(row.first, column));
      return cell.empty() || cell == "ex" || cell == "n/a";
    });
  }

  std::optional<double> points_possible(std::size_t column) const {
    constexpr std::string_view kMost = "MaxPoints:";
    const std::string header = sheet_.cell(roster_.header.value_or(0), column);
    if (const std::size_t at = header.find(kMost); at != header.npos && roster_.kind == Roster::Kind::brightspace)
      return parse_decimal(header.substr(at + kMost.size(), header.find_first_of(" >", at) - at - kMost.size()));
    return points_row_ ? parse_decimal(sheet_.cell(*points_row_, column)) : std::nullopt;
  }

  // The assignment that has the problem's name as its title, or else the only one that has it after a label.
  Roster::Column column_for(std::size_t problem) const {
    const ProblemSummary& summary = results_.problems[problem];
    const CourseProblem& stated = *std::ranges::find(course_.problems, summary.name, &CourseProblem::name);
    if (!stated.column.empty()) return stated_column(roster_, stated.column, stated.where);
    if (!course_.column.empty()) return stated_column(roster_, course_.column, course_.path);
    for (const bool whole : {true, false}) {
      std::vector<std::size_t> found = assignment_columns(roster_);
      std::erase_if(found, [&](std::size_t column) {
        const std::string title = assignment_title(roster_, column);
        const NameParts parts = parse_name(title, {{summary.name, summary.title}});
        return whole ? !parts.is_just_problem() : !names_problem_plainly(parts) || !is_labelled(title, summary.name);
      });
      if (found.size() == 1) return found[0];
    }
    return std::nullopt;
  }

  void fill_assignments() {
    std::map<Roster::Column, Problems> places;
    for (const std::size_t problem : problems_) places[column_for(problem)].push_back(problem);
    for (const auto& [column, problems] : places) {
      if (!column) continue;
      put_marks(*column, problems, points_possible(*column));
      std::vector<std::string> names;
      for (const std::size_t problem : problems) names.push_back(results_.problems[problem].name);
      log_note(sheet_.name + ": '" + sheet_.cell(roster_.header.value_or(0), *column) + "' gets the marks of " +
               join(names, " + "));
    }
    const std::vector<std::size_t> assignments = assignment_columns(roster_);
    const Sheet::Row& titles = sheet_.rows[roster_.header.value_or(0)];
    const bool is_canvas = roster_.kind == Roster::Kind::canvas;
    std::size_t next = is_canvas ? std::ranges::find(titles, "section", header_key) - titles.begin()
                                 : std::ranges::find(titles, "endoflineindicator", header_key) - titles.begin() - 1;
    if (!assignments.empty()) next = assignments.back();
    const std::vector<std::string> others = assignment_headers(roster_);
    for (const std::size_t problem : places[std::nullopt]) {
      const std::string& name = results_.problems[problem].name;
      warnings_.push_back(sheet_.name + ": no assignment is named after " + name +
                          ", so it gets a new column; 'column' in a course file names one" +
                          (others.empty() ? "" : ", out of " + excerpt(join(others, ", "), kMostListedColumns)));
      ++next;
      for (Sheet::Row& row : sheet_.rows) {
        row.resize(std::max(row.size(), next));
        row.insert(row.begin() + static_cast<std::ptrdiff_t>(next), "");
      }
      sheet_.set(roster_.header.value_or(0), next, as_text_cell(name) + std::string(is_canvas ? "" : kBrightspaceMark));
      if (const auto points = worth({problem}); points && points_row_) sheet_.set(*points_row_, next, number(*points));
      put_marks(next, {problem}, std::nullopt);
    }
  }

  std::size_t own_column(const std::string& title) {
    if (const Roster::Column known = stated_column(roster_, title, sheet_.name)) return *known;
    const std::size_t column = std::ranges::max(sheet_.rows, {}, &Sheet::Row::size).size();
    sheet_.set(roster_.header.value_or(roster_.students[0].row), column, roster_.header ? as_text_cell(title) : "");
    return column;
  }

  Sheet fill_list() {
    for (const std::size_t problem : problems_.size() > 1 ? problems_ : Problems()) {
      const CourseProblem& stated =
          *std::ranges::find(course_.problems, results_.problems[problem].name, &CourseProblem::name);
      put_marks(own_column(stated.column.empty() ? stated.name : stated.column), {problem}, std::nullopt);
    }
    const bool has_place = roster_.grade && course_.column.empty() && is_unmarked(*roster_.grade);
    put_marks(has_place ? *roster_.grade : own_column(course_.column.empty() ? "total" : course_.column), problems_,
              std::nullopt);
    put_comments(roster_.comment ? *roster_.comment : own_column("comment"));
    // Without the mark, Excel reads the file in the system's code page.
    sheet_.is_marked = true;
    return std::move(sheet_);
  }

  const CourseFile& course_;
  const Roster& roster_;
  const Results& results_;
  std::vector<std::string>& warnings_;
  Sheet sheet_;
  std::vector<Standing> standings_;
  Problems problems_;
  std::map<std::size_t, const Standing*> rows_;
  std::optional<std::size_t> points_row_;
  bool has_decimal_comma_ = false;
};

}  // namespace

fs::path path_for_roster(const fs::path& path, const Enrolment& enrolment, std::size_t list) {
  if (enrolment.lists().size() == 1) return path;
  const Enrolment::List& own = enrolment.lists()[list];
  const bool is_only = std::ranges::count(enrolment.lists(), own.problems, &Enrolment::List::problems) == 1;
  const std::string tag = is_only ? join(own.problems, "-") : std::to_string(list + 1);
  return path.parent_path() / (path.stem().native() + "-" + tag + path.extension().native());
}

void require_gradebook(const CourseFile& course, const Enrolment& enrolment) {
  if (enrolment.lists().empty())
    throw InputError("a gradebook is the roster with the marks filled in, so it needs a roster; --csv needs none");
  for (const auto& [roster, problems] : enrolment.lists()) {
    const std::size_t first = roster.students[0].row;
    if (roster.kind == Roster::Kind::moodle &&
        !(roster.maximum && parse_decimal(roster.sheet.cell(first, *roster.maximum))))
      throw InputError(roster.sheet.where(first) +
                       ": has no number for the maximum grade; the assignment's grade type must be points");
    stated_column(roster, course.column, course.path);
    for (const CourseProblem& problem : course.problems) {
      if (std::ranges::count(problems, problem.name) > 0) stated_column(roster, problem.column, problem.where);
    }
  }
}

bool is_gradebook(const fs::path& file) {
  try {
    const std::string text = read_file(file, mib(256));
    const Sheet sheet = parse_sheet(text, file);
    const auto has_comment = [](const Sheet::Row& row) {
      return row.size() > 1 && contains(join(row, ""), kCommentStart);
    };
    if (std::ranges::count_if(sheet.rows, has_comment) * 3 >= std::max<std::ptrdiff_t>(std::ssize(sheet.rows), 1))
      return true;
    // Without comments, only its quotes tell it from a table that the platform or a spreadsheet saved.
    std::ostringstream rewritten;
    write_sheet(rewritten, sheet);
    if (rewritten.str() != text) return false;
    const Roster roster = parse_roster(sheet);
    if (roster.kind != Roster::Kind::moodle) return has_assignments(roster);
    // Moodle quotes as gavel does, but pads its marks with zeros: 7.00 and 7.50.
    const auto mark_of = [&](const Student& one) { return sheet.cell(one.row, roster.grade.value()); };
    const auto has_mark = [&](const Student& one) { return !mark_of(one).empty(); };
    const auto is_padded = [&](const Student& one) {
      return mark_of(one).ends_with('0') && mark_of(one).find_first_of(".,") != std::string::npos;
    };
    return !roster.comment && std::ranges::any_of(roster.students, has_mark) &&
           std::ranges::none_of(roster.students, is_padded);
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> assignment_headers(const Roster& roster) {
  std::vector<std::string> headers;
  for (const std::size_t column : assignment_columns(roster))
    headers.push_back(roster.sheet.cell(roster.header.value_or(0), column));
  return headers;
}

std::vector<Sheet> fill_gradebooks(const CourseFile& course, const Enrolment& enrolment, Results& results) {
  std::vector<Sheet> sheets;
  sheets.reserve(enrolment.lists().size());
  for (std::size_t list = 0; list < enrolment.lists().size(); ++list)
    sheets.push_back(Filler(course, enrolment, list, results).fill());
  return sheets;
}

}  // namespace gavel
