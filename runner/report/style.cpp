#include "runner/report/style.hpp"

#include <sys/ioctl.h>

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

std::size_t visible_width(std::string_view cell) {
  std::size_t width = 0;
  for (std::size_t at = 0; (at = cell.find('\x1b')) != cell.npos; cell.remove_prefix(cell.find('m', at) + 1)) {
    width += display_width(cell.substr(0, at));
  }
  return width + display_width(cell);
}

}  // namespace

Style Style::of(int descriptor) {
  winsize size{};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return {wants_colour(descriptor), terminal_columns(descriptor), size.ws_row};
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  if (!colour) return std::string(text);
  return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
}

std::string Style::verdict(Verdict verdict, std::string_view text) const {
  if (verdict == Verdict::AC) return paint("1;32", text);
  if (verdict == Verdict::WA) return paint("1;31", text);
  if (verdict == Verdict::CE) return paint("1;36", text);
  return paint(verdict == Verdict::JE ? "1;35" : "1;33", text);
}

std::string Style::paragraph(std::string_view text, std::size_t indent) const {
  std::string lines;
  while (!text.empty()) {
    std::string_view line = columns > indent + 20 ? fitting_start(text, columns - indent) : text;
    const std::size_t space = line.rfind(' ');
    if (line.size() < text.size() && text[line.size()] != ' ' && space != line.npos && space > 0) {
      line = line.substr(0, space);
    }
    lines.append(indent, ' ').append(line).append("\n");
    text.remove_prefix(std::min(text.find_first_not_of(' ', line.size()), text.size()));
  }
  return lines;
}

void Table::add(std::vector<std::string> cells, std::string below) {
  rows_.emplace_back(std::move(cells), std::move(below));
}

std::string Table::render(std::size_t indent) const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& [cells, below] : rows_) {
    for (std::size_t i = 0; i < cells.size(); ++i) widths.at(i) = std::max(widths.at(i), visible_width(cells[i]));
  }
  std::string text;
  for (const auto& [cells, below] : rows_) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - visible_width(cells[i]), ' ');
      line += (alignment_[i] == 'r' ? padding + cells[i] : cells[i] + padding) + "  ";
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n").append(below);
  }
  return text;
}

}  // namespace gavel
