#include "runner/report/evidence_block.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/base/units.hpp"

namespace gavel {
namespace {

constexpr std::size_t kColumnsOfFile = 100;  // where the output is no terminal
constexpr std::size_t kRowsOfFile = 60;
constexpr std::size_t kFewestColumns = 40;
constexpr std::size_t kFewestRows = 12;
constexpr std::size_t kRowsForTheRest = 10;  // of the screen: the headings, the verdict and the cause

std::size_t block_columns(const Style& style) {
  return style.columns == 0 ? kColumnsOfFile : std::max(style.columns, kFewestColumns);
}

std::size_t block_rows(const Style& style) {
  return style.rows == 0 ? kRowsOfFile : std::max(style.rows, kFewestRows + kRowsForTheRest) - kRowsForTheRest;
}

// One line of an excerpt, which reads `before + mark + after`.
struct ShownLine {
  std::uint64_t number = 0;  // 0 for a remark, such as that the file goes on
  std::string before;
  std::string mark;
  std::string after;
  bool is_marked = false;

  std::string text() const { return before + mark + after; }
};
using ShownLines = std::vector<ShownLine>;

std::vector<std::string> lines_without_tabs(std::string_view text) {
  return split(replace_all(text, "\t", "    "), '\n');
}

ShownLines lines_of(const Excerpt& part) {
  if (part.file_size == 0) return {{.before = "(nothing)", .is_marked = part.marked}};
  ShownLines lines{{.number = part.first_line}};
  const auto append = [&](std::string_view text, std::string ShownLine::* piece) {
    const std::vector<std::string> pieces = lines_without_tabs(text);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      if (index > 0) lines.push_back({.number = lines.back().number + 1});
      lines.back().*piece += pieces[index];
    }
  };
  append(part.before, &ShownLine::before);
  lines.back().is_marked = part.marked;
  append(part.mark, part.marks_lines ? &ShownLine::after : &ShownLine::mark);
  append(part.after, &ShownLine::after);
  if (lines.back().is_marked && lines.back().text().empty() && !part.continues)
    lines.back() = {.before = "(the end)", .is_marked = true};
  return lines;
}

std::size_t marked_row(const ShownLines& lines) {
  const auto marked = std::ranges::find_if(lines, &ShownLine::is_marked);
  return marked == lines.end() ? 0 : marked - lines.begin();
}

// At most `rows`, of which the marked one is the row `lead`, and then a remark if the file has more.
ShownLines window_of(const Excerpt& part, std::size_t rows, std::size_t lead) {
  ShownLines lines = lines_of(part);
  const std::size_t marked = marked_row(lines);
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(marked - std::min(marked, lead)));
  lines.insert(lines.begin(), lead - std::min(marked, lead), ShownLine());
  if (lines.size() > rows || part.continues) {
    lines.resize(std::min(lines.size(), rows - 1));
    lines.push_back({.before = "… (" + to_text(Bytes{part.file_size}) + " in all)"});
  }
  return lines;
}

// Cuts the line so that its mark stays in view.
ShownLine fitted_line(ShownLine line, std::size_t columns) {
  const std::size_t room = columns - std::min(display_width(line.mark) + 2, columns / 2);
  if (const std::size_t width = display_width(line.before); line.is_marked && width > room)
    line.before = "…" + line.before.substr(fitting_start(line.before, width - room + 2).size());
  const bool is_cut = display_width(line.text()) > columns;
  std::size_t left = columns - (is_cut ? 1 : 0);
  for (std::string* piece : {&line.before, &line.mark, &line.after}) {
    const std::size_t width = display_width(*piece);
    piece->resize(left == 0 ? 0 : fitting_start(*piece, left).size());
    left -= std::min(left, width);
  }
  if (is_cut) line.after += "…";
  return line;
}

// Text that may be painted, with the columns that it takes.
struct Painted {
  std::string text;
  std::size_t width = 0;

  std::string padded_to(std::size_t columns) const {
    return text + std::string(columns - std::min(columns, width), ' ');
  }
};

// One file's lines, as they are shown. A row of carets follows the marked one.
std::vector<Painted> column_of(const ShownLines& lines, std::size_t columns, Verdict colour, const Style& style) {
  const std::size_t digits = std::to_string(std::ranges::max(lines, {}, &ShownLine::number).number).size();
  const std::size_t margin = digits + 3;
  std::vector<Painted> rows;
  for (const ShownLine& whole : lines) {
    const ShownLine line = fitted_line(whole, columns - margin);
    const std::string text = line.number == 0 ? std::string(margin, ' ') + style.faint(line.text())
                                              : style.faint(fmt::format("{:>{}} | ", line.number, digits)) +
                                                    line.before + style.verdict(colour, line.mark) + line.after;
    rows.push_back({text, margin + display_width(line.text())});
    if (!line.is_marked) continue;
    const std::size_t start = margin + (line.number == 0 ? 0 : display_width(line.before));
    const std::size_t count = std::max<std::size_t>(display_width(line.mark), 1);
    rows.push_back({std::string(start, ' ') + style.verdict(colour, std::string(count, '^')), start + count});
  }
  return rows;
}

std::string indented_row(std::string row) { return "  " + row.erase(row.find_last_not_of(' ') + 1) + "\n"; }

// How many lines to show above the marked one.
std::size_t lead_for(std::size_t rows, const ShownLines& lines) {
  const std::size_t marked = marked_row(lines);
  if (lines.size() <= rows) return marked;
  return std::min(marked, std::max(rows / 2, rows - std::min(rows, lines.size() - marked + 1)));
}

std::string file_block(std::string_view heading, const Excerpt& part, std::size_t rows, const Style& style) {
  ShownLines lines = window_of(part, rows, std::min(lead_for(rows, lines_of(part)), rows - 2));
  for (ShownLine& line : lines) line.is_marked &= !part.marks_lines;
  std::string block = indented_row(style.bold(heading));
  for (const Painted& row : column_of(lines, block_columns(style) - 2, Verdict::WA, style))
    block += indented_row(row.text);
  return block;
}

// The lines at which the two first differ are on one row.
std::string side_by_side(const Excerpt& output, const Excerpt& answer, bool compared, std::size_t rows,
                         const Style& style) {
  constexpr std::size_t kNarrowest = 16;
  constexpr std::size_t kBetween = 4;
  const std::size_t half = (block_columns(style) - 2 - kBetween) / 2;
  const std::size_t lead =
      std::min(std::max(lead_for(rows, lines_of(output)), lead_for(rows, lines_of(answer))), rows - 2);
  const ShownLines left_lines = window_of(output, rows, lead);
  const ShownLines right_lines = window_of(answer, rows, lead);
  std::vector<Painted> left = column_of(left_lines, half, Verdict::WA, style);
  std::vector<Painted> right = column_of(right_lines, half, Verdict::AC, style);
  const std::size_t width = std::max(std::ranges::max(left, {}, &Painted::width).width, kNarrowest);
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());

  const auto differs = [&](std::size_t row) {
    if (!compared || !output.marked || !answer.marked || row < lead || row == lead + 1) return false;
    if (row == lead) return true;
    const std::size_t line = row - 1;
    return line < std::min(left_lines.size(), right_lines.size()) && left_lines[line].number > 0 &&
           right_lines[line].number > 0 &&
           split_words(left_lines[line].text()) != split_words(right_lines[line].text());
  };
  std::string block = indented_row(Painted{style.bold("Output"), 6}.padded_to(width + kBetween) +
                                   style.bold(compared ? "Answer" : "An answer"));
  for (std::size_t row = 0; row < left.size(); ++row) {
    const std::string between =
        differs(row) ? " " + style.verdict(Verdict::WA, "≠") + "  " : std::string(kBetween, ' ');
    block += indented_row(left[row].padded_to(width) + between + right[row].text);
  }
  return block;
}

std::string text_ends(std::string_view heading, std::string_view text, std::size_t rows, const Style& style) {
  if (trim(text).empty()) return {};
  std::vector<std::string> lines = lines_without_tabs(text.substr(0, text.find_last_not_of('\n') + 1));
  if (lines.size() > rows) {
    const auto kept = static_cast<std::ptrdiff_t>(rows);
    *lines.erase(lines.begin() + (kept - 1) / 2, lines.end() - kept / 2 - 1) = "…";
  }
  std::string block = indented_row(style.bold(heading));
  for (const std::string& line : lines) block += indented_row("  " + excerpt(line, block_columns(style) - 4));
  return block;
}

// The most rows that any part gets. Those that a short part does not need go to the others.
std::size_t fair_share(const std::vector<std::size_t>& wanted, std::size_t rows) {
  constexpr std::size_t kLeast = 4;
  const auto total_at = [&](std::size_t share) {
    return std::accumulate(wanted.begin(), wanted.end(), std::size_t{0},
                           [&](std::size_t sum, std::size_t one) { return sum + std::min(one, share); });
  };
  std::size_t share = rows;
  while (share > kLeast && total_at(share) > rows) --share;
  return share;
}

}  // namespace

std::string evidence_block(const Evidence& evidence, bool compared, const Style& style) {
  const auto height = [](const std::optional<Excerpt>& part) { return part ? lines_of(*part).size() : 0; };
  const std::size_t rows = fair_share(
      {height(evidence.input), std::max(height(evidence.output), height(evidence.answer)),
       split_lines(evidence.exchange).size(), split_lines(evidence.detail).size(), split_lines(evidence.errors).size()},
      block_rows(style));
  std::string block;
  if (evidence.input.file_size > 0) {
    const std::optional<FailingCase>& failed = evidence.failing_case;
    const bool names_case = failed && failed->number > 0;
    block += file_block(names_case
                            ? fmt::format("Input ({}case {})", failed->guess.empty() ? "" : "probably ", failed->number)
                            : "Input",
                        evidence.input, rows, style);
  }
  if (evidence.output && evidence.answer) {
    block += side_by_side(*evidence.output, *evidence.answer, compared, rows, style);
  } else if (evidence.output) {
    block += file_block("Output", *evidence.output, rows, style);
  }
  return block + text_ends("Exchange", evidence.exchange, rows, style) +
         text_ends("Details", evidence.detail, rows, style) + text_ends("Stderr", evidence.errors, rows, style);
}

std::string log_block(std::string_view heading, std::string_view text, const Style& style) {
  if (trim(text).empty()) return {};
  const std::vector<std::string> lines = lines_without_tabs(printable_lines(trim(text)));
  const std::size_t count = std::min(lines.size(), block_rows(style));
  std::string block = indented_row(style.bold(heading));
  for (std::size_t line = 0; line < count; ++line)
    block += indented_row("  " + excerpt(lines[line], 3 * block_columns(style)));
  return count == lines.size()
             ? block
             : block + indented_row(style.faint("  … (" + plural(lines.size() - count, "more line") + ")"));
}

}  // namespace gavel
