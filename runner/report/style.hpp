#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/model/verdict.hpp"

// Laying out text for a terminal.
namespace gavel {

struct Style {
  bool colour = false;
  std::size_t columns = 0;  // 0: lines are not wrapped
  std::size_t rows = 0;     // 0: it is no terminal

  // What suits this descriptor.
  static Style of(int descriptor);

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
  std::string verdict(Verdict verdict, std::string_view text) const;
  std::string verdict(Verdict value) const { return verdict(value, to_text(value)); }

  // Printable text as indented lines, broken at spaces where the terminal is too narrow.
  std::string paragraph(std::string_view text, std::size_t indent) const;

  std::string paint(std::string_view code, std::string_view text) const;
};

// Aligns cells by the columns that they take on screen. Cells must be printable, and may be painted by a Style.
class Table {
 public:
  // One character a column: 'l' or 'r'.
  explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

  // `below` is put under the row as it is, and ends with a line end unless it is empty.
  void add(std::vector<std::string> cells, std::string below = {});
  std::string render(std::size_t indent = 0) const;

 private:
  std::string alignment_;
  std::vector<std::pair<std::vector<std::string>, std::string>> rows_;
};

}  // namespace gavel
