#include "runner/spec/draft/notation.hpp"

#include <algorithm>

namespace gavel::spec {

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) result.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
  return result + "\"";
}

std::string short_number(const Value& value) {
  const std::string text = to_text(value);
  const std::size_t kept = text.find_last_not_of('0') + 1;
  const std::size_t zeros = text.size() - kept;
  return value.kind == Value::Kind::integer && zeros >= 4 && kept <= 3
             ? text.substr(0, kept) + "e" + std::to_string(zeros)
             : text;
}

std::string bound_text(const Integer& bound, int outwards) {
  constexpr std::size_t kLongestBound = 40;
  if (bound.digits() <= kLongestBound) return short_number(bound);
  const bool is_power = magnitude(bound) == Integer::power_of_ten(bound.digits() - 1);
  return (bound.sign() < 0 ? "-10^" : "10^") +
         std::to_string(bound.digits() - (bound.sign() == outwards && !is_power ? 0 : 1));
}

std::string range_text(const std::string& low, const std::string& high) {
  return low == high ? low : low + ".." + high;
}

std::string plus(const std::string& name, std::int64_t offset) {
  return name + (offset > 0 ? "+" : "") + (offset == 0 ? "" : std::to_string(offset));
}

std::string alphabet_text(Characters letters) {
  // A '-' goes first, where it makes no range.
  std::string text = has(letters, '-') ? "-" : "";
  letters.reset('-');
  const std::string all = usable(letters);
  const auto is_alphanumeric = [](char c) { return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); };
  for (std::size_t first = 0, last = 0; first < all.size() && letters.any(); first = ++last) {
    while (last + 1 < all.size() && all[last + 1] == all[last] + 1 && is_alphanumeric(all[last]) &&
           is_alphanumeric(all[last + 1]))
      ++last;
    text += last - first > 2 ? std::string{all[first], '-', all[last]} : all.substr(first, last - first + 1);
  }
  return in_quotes(text);
}

bool is_text(const Column& column) {
  // A number with more digits than this, and only a few kinds of them, is a string.
  constexpr std::int64_t kLongestUsualNumber = 19;
  const auto is_length = [](const Column::Comparison& comparison) { return comparison.is_length; };
  const bool has_counted_length = column.length.high > 2 && std::ranges::any_of(column.comparisons, is_length) &&
                                  (column.length.low < column.length.high || column.letters.count() < 5);
  return !column.is_number ||
         (column.is_whole &&
          (has_counted_length || (column.length.high > kLongestUsualNumber && column.letters.count() < 5)));
}

bool is_printable(const Column& column) {
  for (std::size_t c = 0; c < column.letters.size(); ++c) {
    if (column.letters[c] && (c < ' ' || c > '~')) return false;
  }
  return true;
}

}  // namespace gavel::spec
