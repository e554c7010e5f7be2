#include "runner/base/text.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace gavel {
namespace {

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

bool take_any(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text.front()) == characters.npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) best = std::min(best, cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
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

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  while (!(text = trim(text)).empty()) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::optional<std::vector<std::string>> split_quoted(std::string_view text, bool has_comments) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!in_word && has_comments && c == '#') break;
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (c == '\\' && at + 1 < text.size() && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return quote == 0 ? std::optional(std::move(words)) : std::nullopt;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != text.npos; text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

std::string substitute(std::string_view text, const Substitutions& values, std::string_view open,
                       std::string_view close) {
  constexpr std::size_t kLongestName = 256;
  std::string result;
  for (std::size_t at = 0; (at = text.find(open)) != text.npos;) {
    const std::string_view rest = text.substr(at + open.size(), kLongestName);
    const std::size_t length = rest.find(close);
    const auto value = length == rest.npos ? values.end() : values.find(rest.substr(0, length));
    if (value == values.end()) {
      result.append(text.substr(0, at + 1));
      text.remove_prefix(at + 1);
    } else {
      result.append(text.substr(0, at)).append(value->second);
      text.remove_prefix(at + open.size() + length + close.size());
    }
  }
  return result.append(text);
}

std::string plural(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::optional<double> parse_number(std::string_view text) {
  std::string_view rest = text;
  take_any(rest, "+-");
  std::size_t digits = take_digits(rest).size();
  if (take_any(rest, ".")) digits += take_digits(rest).size();
  if (digits == 0) return std::nullopt;
  if (take_any(rest, "eE")) {
    take_any(rest, "+-");
    if (take_digits(rest).empty()) return std::nullopt;
  }
  if (!rest.empty()) return std::nullopt;
  return std::strtod(std::string(text).c_str(), nullptr);
}

bool natural_less(std::string_view a, std::string_view b) {
  const bool tie_break = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a.front()) && is_digit(b.front())) {
      const std::string_view x = without_leading_zeros(take_digits(a));
      const std::string_view y = without_leading_zeros(take_digits(b));
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
    } else if (a.front() != b.front()) {
      return a < b;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? tie_break : a.empty();
}

std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& candidates) {
  const std::string lower = to_lower(typed.substr(0, 100));
  std::optional<std::string> best;
  std::size_t best_distance = SIZE_MAX;
  for (const std::string& candidate : candidates) {
    const std::string name = to_lower(candidate);
    const std::size_t distance = edit_distance(lower, name);
    const bool shares_start = lower.size() >= 3 && (name.starts_with(lower) || lower.starts_with(name));
    if ((distance <= (lower.size() + 1) / 3 || shares_start) && distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates) {
  const auto best = closest(typed, candidates);
  return best ? " Did you mean '" + *best + "'?" : "";
}

}  // namespace gavel
