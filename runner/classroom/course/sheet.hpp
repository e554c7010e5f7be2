#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

// A table as spreadsheets save it in text.
namespace gavel {

struct Sheet {
  using Row = std::vector<std::string>;

  std::string name;  // of its file
  std::vector<Row> rows;
  std::vector<std::size_t> lines;  // on which each row starts
  char delimiter = ',';
  bool is_marked = false;  // it is written with a byte-order mark
  bool has_crlf = false;
  bool encoding_is_guess = false;

  // Trimmed, and empty beyond the row's end.
  std::string cell(std::size_t row, std::size_t column) const;
  void set(std::size_t row, std::size_t column, std::string text);
  bool is_blank(std::size_t row) const;
  std::string where(std::size_t row) const;
};

// `encoding` is that of a file that is not Unicode; if it is empty, the bytes must tell.
Sheet parse_sheet(std::string_view bytes, const std::string& name, const std::string& encoding = {});

// As UTF-8.
void write_sheet(std::ostream& out, const Sheet& sheet);

// "7.5" or "7,5".
std::optional<double> parse_decimal(std::string_view text);

}  // namespace gavel
