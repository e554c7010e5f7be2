#pragma once

#include <optional>
#include <string>

#include "runner/model/problem.hpp"

// A correct program would trip over a byte-order mark, or over the CR of a CRLF, in data that was saved on Windows.
namespace gavel {

// Plain UTF-8 with LF line ends, if the text has a byte-order mark, is UTF-16 or ends every line with CRLF. Otherwise
// nothing: a file with mixed line ends or NUL bytes may mean them.
std::optional<std::string> from_windows_text(std::string_view bytes);

// Points the tests at plain copies of such files.
void convert_windows_data(Problem& problem);

// Sources in a legacy encoding are built as UTF-8, so data in that encoding must become UTF-8 too. Without an
// `encoding`, it converts only the answers of inputs that need no converting. Returns how many files it converted.
std::size_t convert_legacy_data(Problem& problem, const std::string& encoding);

}  // namespace gavel
