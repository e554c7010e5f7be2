#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }
inline bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

// Where `word` stands on its own, and not inside a longer one.
std::vector<std::size_t> find_word(std::string_view text, std::string_view word);

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);

// Without line ends. A final line end starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string> split_words(std::string_view text);
// Words in which quotes and backslashes work as in a shell, and nothing else does. Nothing if a quote is not closed.
std::optional<std::vector<std::string>> split_quoted(std::string_view text, bool has_comments);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Replaces each <open>name<close> whose name is in `values`. What it puts in is not looked at again.
using Substitutions = std::map<std::string, std::string, std::less<>>;
std::string substitute(std::string_view text, const Substitutions& values, std::string_view open = "{",
                       std::string_view close = "}");

// "1 test", "2 tests".
std::string plural(std::size_t count, std::string_view noun);

// A decimal number with an optional sign, fraction and exponent, and nothing else: no "inf", "nan" or hexadecimal.
std::optional<double> parse_number(std::string_view text);

// Orders runs of digits by their value: "2" before "10".
bool natural_less(std::string_view a, std::string_view b);

// The candidate that `typed` is most likely a slip for, if any is close.
std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& candidates);

// " Did you mean 'x'?", or nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace gavel
