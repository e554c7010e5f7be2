#include "runner/classroom/course/sheet.hpp"

#include <csv.h>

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
  Sheet::Row open;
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

Parsed parse_rows(std::string_view text, char delimiter) {
  const auto end_cell = [](void* data, std::size_t size, void* state) {
    static_cast<Parsed*>(state)->open.emplace_back(size == 0 ? "" : static_cast<const char*>(data), size);
  };
  const auto end_row = [](int /*end*/, void* state) {
    Parsed& parsed = *static_cast<Parsed*>(state);
    parsed.lines.push_back(parsed.line++);
    for (const std::string& cell : parsed.open) parsed.line += std::ranges::count(cell, '\n');
    parsed.rows.push_back(std::exchange(parsed.open, {}));
  };
  Parsed parsed;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | CSV_STRICT_FINI);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &parsed);
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  parsed.is_whole = csv_fini(&parser, end_cell, end_row, &parsed) == 0;
  csv_free(&parser);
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
