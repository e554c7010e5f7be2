#include "runner/base/code_text.hpp"

#include <algorithm>
#include <optional>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

// Where the literal that opens at `at` closes. A quote with no partner on its line is no literal: Rust's 'a.
std::optional<std::size_t> closing_quote(std::string_view source, std::size_t at, std::string_view quote) {
  for (at += quote.size(); at < source.size() && (source[at] != '\n' || quote.size() > 1); ++at) {
    if (source.substr(at).starts_with(quote)) return at;
    if (source[at] == '\\') ++at;
  }
  return std::nullopt;
}

}  // namespace

void blank(std::string& text, std::size_t from, std::size_t to) {
  for (std::size_t at = from; at < std::min(to, text.size()); ++at) {
    if (text[at] != '\n') text[at] = ' ';
  }
}

Code without_comments(std::string_view source, bool python) {
  Code code{std::string(source), std::string(source)};
  for (std::size_t at = 0; at < source.size(); ++at) {
    const std::string_view rest = source.substr(at);
    const bool block = !python && rest.starts_with("/*");
    if (block || rest.starts_with(python ? "#" : "//")) {
      const std::size_t found = block ? source.find("*/", at + 2) : source.find_first_of("\r\n", at);
      const std::size_t end = std::min(found, source.size()) + (block ? 2 : 0);
      blank(code.text, at, end);
      blank(code.bare, at, end);
      at = end - 1;
    } else if (rest[0] == '"' || (rest[0] == '\'' && (at == 0 || !is_digit(source[at - 1])))) {
      const std::string_view quote = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
      if (const auto end = closing_quote(source, at, quote)) {
        blank(code.bare, at + quote.size(), *end);
        at = *end + quote.size() - 1;
      }
    }
  }
  return code;
}

bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

std::vector<std::size_t> find_word(std::string_view text, std::string_view word) {
  std::vector<std::size_t> places;
  for (std::size_t at = text.find(word); at < text.size(); at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
      places.push_back(at);
  }
  return places;
}

bool has_call(std::string_view text, std::string_view name) {
  return std::ranges::any_of(find_word(text, name), [&](std::size_t at) {
    const auto next = std::ranges::find_if_not(text.substr(at + name.size()), is_space);
    return next != text.end() && *next == '(';
  });
}

}  // namespace gavel
