#include "runner/model/rules/picking.hpp"

#include "runner/base/text.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace gavel {
namespace {

std::string blank_like(std::string_view text) {
  std::string blanks(text);
  std::ranges::replace_if(blanks, [](char c) { return c != '\n'; }, ' ');
  return blanks;
}

std::string matches_in(std::string_view text, const Comparison& comparison) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(comparison.case_sensitive);
  const RE2 pattern("(?m)" + comparison.pattern, options);
  // So that $ also matches before a Windows line end.
  std::string plain(text);
  std::ranges::replace(plain, '\r', '\n');
  std::string picked;
  std::size_t copied = 0;
  std::vector<re2::StringPiece> parts(pattern.NumberOfCapturingGroups() + 1);
  for (std::size_t at = 0; at < plain.size() && pattern.Match(plain, at, plain.size(), RE2::UNANCHORED, parts.data(),
                                                              static_cast<int>(parts.size()));) {
    const bool has_groups = std::any_of(parts.begin() + 1, parts.end(), [](auto part) { return part.data(); });
    for (auto part = parts.begin() + (has_groups ? 1 : 0); part != parts.end(); ++part) {
      if (part->data() == nullptr) continue;
      const auto from = static_cast<std::size_t>(part->data() - plain.data());
      if (from < copied || part->empty()) continue;  // it lies within another group
      picked += from == copied && from > 0 ? " " : blank_like(text.substr(copied, from - copied));
      picked += text.substr(from, part->size());
      copied = from + part->size();
    }
    at = static_cast<std::size_t>(parts[0].data() - plain.data()) + std::max<std::size_t>(parts[0].size(), 1);
  }
  return picked + blank_like(text.substr(copied));
}

// One spelling for each value, which is never longer: no digit is lost, as it would be in a double.
std::string plainest(std::string_view number) {
  if (number.find_first_of("eE") != number.npos) return std::string(number);
  const bool negative = number.starts_with('-');
  const bool has_whole = !number.substr(negative ? 1 : 0).starts_with('.');
  number.remove_prefix(std::min(number.find_first_not_of("-0"), number.size()));
  if (contains(number, ".")) number = number.substr(0, number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.remove_suffix(1);
  if (number.empty()) return "0";
  return (negative ? "-" : "") + std::string(has_whole && number.starts_with('.') ? "0" : "") + std::string(number);
}

bool is_ascii_letter(char c) { return is_word_character(c) && !is_digit(c) && (c & 0x80) == 0; }

// The digits of "num1" are part of a word, and the dash of "3-5" is no sign.
std::string numbers_in(std::string_view written) {
  const std::string text = replace_all(written, "−", "  -");
  std::string picked = blank_like(text);
  const auto char_at = [&](std::size_t at) { return at < text.size() ? text[at] : ' '; };
  const auto after_digits = [&](std::size_t at) {
    while (is_digit(char_at(at))) ++at;
    return at;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_digit(text[at])) continue;
    const bool is_fraction = char_at(at - 1) == '.' && !is_word_character(char_at(at - 2)) && char_at(at - 2) != '.';
    std::size_t end = after_digits(at);
    if (is_fraction) --at;
    if (!is_fraction && char_at(end) == '.' && is_digit(char_at(end + 1))) end = after_digits(end + 1);
    const std::size_t exponent = end + (char_at(end + 1) == '-' || char_at(end + 1) == '+' ? 2 : 1);
    if (to_lower(char_at(end)) == 'e' && is_digit(char_at(exponent))) end = after_digits(exponent);
    const bool has_sign = char_at(at - 1) == '-' && !is_digit(char_at(at - 2)) && char_at(at - 2) != '-';
    const std::size_t from = at - (has_sign ? 1 : 0);
    const std::string number = plainest(std::string_view(text).substr(from, end - from));
    if (!is_ascii_letter(char_at(at - 1))) picked.replace(from, number.size(), number);
    at = end;
  }
  return picked;
}

}  // namespace

std::string picked_from(std::string_view text, const Comparison& comparison) {
  const std::string matched = comparison.pattern.empty() ? std::string(text) : matches_in(text, comparison);
  return comparison.only_numbers ? numbers_in(matched) : matched;
}

}  // namespace gavel
