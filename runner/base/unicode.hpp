#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Making any bytes fit to be shown.
namespace gavel {

bool is_utf8(std::string_view bytes);

// Writes each byte that is not part of valid UTF-8 as \xNN, and changes nothing else.
std::string valid_utf8(std::string_view bytes);

// One line that is safe in a terminal: also escapes control characters and marks that reorder or hide text.
std::string printable(std::string_view bytes);

// The same, but line ends and tabs stay.
std::string printable_lines(std::string_view bytes);

// printable(), cut to `columns` with an ellipsis.
std::string excerpt(std::string_view bytes, std::size_t columns);

// The terminal columns that printable text takes: two for a Chinese character, none for a combining mark.
std::size_t display_width(std::string_view text);

// The longest start of printable text that fits in `columns`.
std::string_view fitting_start(std::string_view text, std::size_t columns);

// Without letter case, accents and compatibility forms, so that names compare as people would compare them.
std::string fold_text(std::string_view bytes);

// Its runs of letters and its runs of digits, folded.
std::vector<std::string> folded_words(std::string_view bytes);

// Nothing if the bytes are not valid in that encoding (a name that iconv knows).
std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& encoding);

// Text that starts with a byte-order mark (UTF-8 or UTF-16), as UTF-8 without it. Any other bytes stay as they are.
std::string decode_marked(std::string_view bytes);

}  // namespace gavel
