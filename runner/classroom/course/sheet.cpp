#include "runner/classroom/course/sheet.hpp"

#include <algorithm>
#include <map>
#include <ostream>

#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

Decoded decode_sheet(std::string_view bytes, const std::string& name, const std::string& encoding) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError(name + ": is a spreadsheet's own file; save it as CSV");
  Decoded decoded = decode_text(bytes, encoding == kNoEncoding ? "" : encoding);
  if (const std::size_t nul = decoded.text.find('\0'); nul != std::string::npos) {
    const auto line = std::ranges::count(decoded.text.substr(0, nul), '\n') + 1;
    throw InputError(name + ":" + std::to_string(line) + ": holds a NUL byte, so it is no text file");
  }
  if (!decoded.encoding.empty() && decoded.encoding != encoding)
    log_note(name + ": is not UTF-8, so it is read as " + decoded.encoding + "; --encoding names another");
  return decoded;
}

struct Parsed {
  std::vector<Sheet::Row> rows;
  std::vector<std::size_t> lines;
  std::size_t line = 1;
  bool is_whole = true;

  // The number of rows of the commonest width, which the right delimiter makes greatest.
  std::pair<std::size_t, std::size_t> regularity() const {
    std::map<std::size_t, std::size_t> counts;
    for (const Sheet::Row& row : rows) ++counts[row.size()];
    std::pair<std::size_t, std::size_t> best;
    for (const auto& [width, count] : counts) best = std::max(best, std::pair(width > 1 ? count : 0, width));
    return best;
  }
};

void skip_spaces(std::string_view& text, char delimiter) {
  while (delimiter != ' ' && text.starts_with(' ')) text.remove_prefix(1);
}

// Takes a cell from the text, up to its delimiter or line break. Returns nothing if its quote is not closed.
std::optional<std::string> take_cell(std::string_view& text, char delimiter) {
  const std::string ends{delimiter, '\n'};
  skip_spaces(text, delimiter);
  if (!text.starts_with('"')) {
    const std::string_view cell = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(cell.size());
    return std::string(cell.substr(0, cell.find_last_not_of(' ') + 1));
  }
  text.remove_prefix(1);
  std::string cell;
  for (std::size_t quote = 0; (quote = text.find('"')) != text.npos; cell += '"') {
    cell += text.substr(0, quote);
    text.remove_prefix(quote + 1);
    std::string_view rest = text;
    skip_spaces(rest, delimiter);
    if (rest.empty() || ends.find(rest[0]) != ends.npos) {
      text = rest;
      return cell;
    }
    // A quote within a cell should be doubled, but people who write the file by hand leave it single.
    if (text.starts_with('"')) text.remove_prefix(1);
  }
  return std::nullopt;
}

// A blank line is a row without cells.
std::optional<Sheet::Row> take_row(std::string_view& text, char delimiter) {
  Sheet::Row row;
  skip_spaces(text, delimiter);
  for (bool has_more = !text.empty() && text[0] != '\n'; has_more;) {
    std::optional<std::string> cell = take_cell(text, delimiter);
    if (!cell) return std::nullopt;
    row.push_back(std::move(*cell));
    has_more = text.starts_with(delimiter);
    if (has_more) text.remove_prefix(1);
  }
  if (!text.empty()) text.remove_prefix(1);
  return row;
}

Parsed parse_rows(std::string_view text, char delimiter) {
  Parsed parsed;
  while (text.find_first_not_of(' ') != text.npos) {
    std::optional<Sheet::Row> row = take_row(text, delimiter);
    parsed.is_whole = row.has_value();
    if (!row) break;
    parsed.lines.push_back(parsed.line++);
    for (const std::string& cell : *row) parsed.line += std::ranges::count(cell, '\n');
    parsed.rows.push_back(std::move(*row));
  }
  return parsed;
}

}  // namespace

std::string Sheet::cell(std::size_t row, std::size_t column) const {
  return column < rows[row].size() ? std::string(trim(replace_all(rows[row][column], "\u00A0", " "))) : "";
}

void Sheet::set(std::size_t row, std::size_t column, std::string text) {
  rows[row].resize(std::max(rows[row].size(), column + 1));
  rows[row][column] = std::move(text);
}

bool Sheet::is_blank(std::size_t row) const {
  return std::ranges::all_of(rows[row], [](const std::string& text) { return trim(text).empty(); });
}

std::string Sheet::where(std::size_t row) const { return name + ":" + std::to_string(lines[row]); }

Sheet parse_sheet(std::string_view bytes, const std::string& name, const std::string& encoding) {
  Decoded decoded = decode_sheet(bytes, name, encoding);
  std::string text = std::move(decoded.text);
  Sheet sheet{.name = name,
              .is_marked = text != bytes,
              .has_crlf = contains(text, "\r\n"),
              .encoding_is_guess = !decoded.guess.empty()};
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  // In "Lee, Ann;14", the comma is the name's.
  std::string delimiters = "\t;|,";
  if (to_lower(text.substr(0, 4)) == "sep=" && text.size() > 5 && text[5] == '\n') {
    delimiters = text.substr(4, 1);
    text.erase(0, 5);
  }
  Parsed best;
  for (const char delimiter : delimiters) {
    Parsed parsed = parse_rows(text, delimiter);
    const bool is_first = delimiter == delimiters[0];
    if (!is_first && parsed.regularity() <= best.regularity() && best.regularity().first > 0) continue;
    best = std::move(parsed);
    sheet.delimiter = delimiter;
  }
  if (!best.is_whole) throw InputError(name + ":" + std::to_string(best.line) + ": a quote is not closed");
  sheet.rows = std::move(best.rows);
  sheet.lines = std::move(best.lines);
  return sheet;
}

void write_sheet(std::ostream& out, const Sheet& sheet) {
  if (sheet.is_marked) out << kByteOrderMark;
  for (const Sheet::Row& row : sheet.rows) {
    for (const std::string& cell : row) {
      if (&cell != row.data()) out << sheet.delimiter;
      const bool is_plain = cell.find_first_of(std::string(" ,;\"\n") + sheet.delimiter) == cell.npos;
      out << (is_plain ? cell : '"' + replace_all(cell, "\"", "\"\"") + '"');
    }
    out << (sheet.has_crlf ? "\r\n" : "\n");
  }
}

std::optional<double> parse_decimal(std::string_view text) {
  const bool has_thousands = contains(text, ",") && contains(text, ".");
  if (!has_thousands) return parse_number(replace_all(text, ",", "."));
  return text.rfind(',') < text.rfind('.') ? parse_number(replace_all(text, ",", ""))
                                           : parse_number(replace_all(replace_all(text, ".", ""), ",", "."));
}

}  // namespace gavel
