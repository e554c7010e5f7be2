#include "runner/judge/evidence/likeness.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

bool is_letter_byte(char c) { return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c & 0x80) != 0; }

// A text as its numbers and what stands around them: there is one gap more than there are numbers.
struct Skeleton {
  std::vector<std::string_view> numbers;
  std::vector<std::string> gaps;  // with single spaces between words, and none at the ends
};

std::size_t end_of_number(std::string_view text, std::size_t at) {
  const auto digit_at = [&](std::size_t index) { return index < text.size() && is_digit(text[index]); };
  const auto skip_digits = [&] {
    while (digit_at(at)) ++at;
  };
  skip_digits();
  if (digit_at(at + 1) && text[at] == '.') {
    ++at;
    skip_digits();
  }
  if (digit_at(at + 2) && to_lower(text[at]) == 'e' && (text[at + 1] == '+' || text[at + 1] == '-')) {
    at += 2;
    skip_digits();
  }
  return at;
}

Skeleton skeleton_of(std::string_view text) {
  Skeleton made;
  std::size_t gap = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_digit(text[at])) continue;
    const std::size_t start = at > gap && text[at - 1] == '-' ? at - 1 : at;
    made.gaps.push_back(join(split_words(text.substr(gap, start - gap)), " "));
    gap = end_of_number(text, at);
    made.numbers.push_back(text.substr(start, gap - start));
    at = gap - 1;
  }
  made.gaps.push_back(join(split_words(text.substr(gap)), " "));
  return made;
}

// Without leading zeros, zeros at the end of a fraction, or the sign of zero.
std::string plainest(std::string_view number) {
  const bool is_negative = number.starts_with('-');
  number.remove_prefix(is_negative ? 1 : 0);
  if (contains(number, ".") && !contains(to_lower(number), "e")) {
    number = number.substr(0, number.find_last_not_of('0') + 1);
    number.remove_suffix(number.ends_with('.') ? 1 : 0);
  }
  number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
  return (is_negative && !number.empty() ? "-" : "") + std::string(number);
}

// The worth of its last digit; 0 for a whole number, which is exact.
double last_place(std::string_view number) {
  const std::size_t exponent = std::min(number.find_first_of("eE"), number.size());
  const std::size_t point = std::min(number.find('.'), exponent);
  if (point == number.size()) return 0;
  const double power = exponent < number.size() ? parse_number(number.substr(exponent + 1)).value_or(0) : 0;
  return std::pow(10.0, power - static_cast<double>(point == exponent ? 0 : exponent - point - 1));
}

bool differs_by_rounding(std::string_view a, std::string_view b) {
  const std::optional<double> x = parse_number(a);
  const std::optional<double> y = parse_number(b);
  if (!x || !y) return false;
  const double coarser = std::max(last_place(a), last_place(b));
  // 3 for 3.5, or 3.00 for 3.01, is more likely a division of integers.
  if (last_place(a) == 0 || last_place(b) == 0) {
    if (!contains(to_lower(a), "e") && !contains(to_lower(b), "e")) return false;
  } else if (last_place(a) == last_place(b) && (*x == std::floor(*x) || coarser > 0.02)) {
    return false;
  }
  return std::abs(*x - *y) <= coarser * (1 + 1e-6);
}

std::optional<Likeness> compare_numbers(const Skeleton& output, const Skeleton& answer) {
  std::optional<Likeness> found;
  for (std::size_t index = 0; index < answer.numbers.size(); ++index) {
    const std::string got(output.numbers[index]);
    const std::string expected(answer.numbers[index]);
    if (got == expected) continue;
    if (plainest(got) == plainest(expected)) {
      if (!found) found = {"number-format", "the values are right, but are written in another form", got, expected};
    } else if (!differs_by_rounding(got, expected)) {
      return std::nullopt;
    } else if (!found || found->kind != "rounding") {
      found = {"rounding", "the output is right but for the rounding or the last digit of numbers", got, expected};
    }
  }
  return found;
}

std::set<std::string> words_in(std::string_view text) {
  std::string letters = to_lower(text);
  std::ranges::replace_if(letters, std::not_fn(is_letter_byte), ' ');
  const std::vector<std::string> words = split_words(letters);
  return {words.begin(), words.end()};
}

std::optional<Likeness> compare_gaps(const Skeleton& output, const Skeleton& answer, std::string_view printable_text) {
  const auto [got, expected] = std::ranges::mismatch(output.gaps, answer.gaps);
  if (answer.numbers.empty() || got == output.gaps.end()) return std::nullopt;
  // In "3 < 4", the sign is the answer.
  const auto is_sign = [](std::string_view gap) {
    return !trim(gap).empty() && contains("<= >= == != + - * /", trim(gap));
  };
  if (is_sign(*got) && is_sign(*expected)) return std::nullopt;
  const std::set<std::string> wanted = words_in(join(answer.gaps, " "));
  // In "\nSum" and "%dcm", the first letter belongs to no word.
  std::set<std::string> known;
  for (const std::string& word : words_in(printable_text)) known.insert({word, word.substr(1)});
  const bool lacks_word = !std::ranges::includes(known, wanted);
  if (!wanted.empty() && !lacks_word && wanted != words_in(join(output.gaps, " "))) return std::nullopt;
  return Likeness{"wording", "the numbers are right, but the text around them is not the answer's", *got, *expected};
}

// Whether one has all the breaks between words that the other has, which "1 23" and "12 3" do not.
bool differs_in_spacing(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  if (join(a, "") != join(b, "")) return false;
  const auto breaks = [](const std::vector<std::string>& words) {
    std::vector<std::size_t> ends;
    ends.reserve(words.size());
    for (const std::string& word : words) ends.push_back((ends.empty() ? 0 : ends.back()) + word.size());
    return ends;
  };
  return std::ranges::includes(breaks(a), breaks(b)) || std::ranges::includes(breaks(b), breaks(a));
}

std::vector<std::string> sorted_words(std::string_view text) {
  std::vector<std::string> words = split_words(text);
  std::ranges::sort(words);
  return words;
}

// Such bytes come from memory that was never set, and not from a text of the program.
bool has_stray_bytes(std::string_view text) { return !is_utf8(text) || text.find('\0') != text.npos; }

}  // namespace

std::vector<std::string_view> sorted_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(trim(text));
  for (std::string_view& line : lines) line = trim(line);
  std::ranges::sort(lines);
  return lines;
}

std::optional<Likeness> find_likeness(std::string_view output, std::string_view answer,
                                      std::string_view printable_text) {
  if (trim(output).empty() || trim(answer).empty()) return std::nullopt;
  if (has_stray_bytes(output) && !has_stray_bytes(answer)) return std::nullopt;
  if (differs_in_spacing(split_words(output), split_words(answer)))
    return Likeness{"spacing", "the output is right but for spaces or line breaks"};
  if (split_words(to_lower(output)) == split_words(to_lower(answer)))
    return Likeness{"letter-case", "the output is right but for upper and lower case"};
  if (sorted_lines(output) == sorted_lines(answer))
    return Likeness{"line-order", "the output has the right lines, in another order"};
  if (sorted_words(output) == sorted_words(answer))
    return Likeness{"token-order", "the output has the right numbers or words, in another order"};
  const Skeleton got = skeleton_of(output);
  const Skeleton expected = skeleton_of(answer);
  if (got.numbers.size() != expected.numbers.size()) return std::nullopt;
  if (got.gaps == expected.gaps) return compare_numbers(got, expected);
  return got.numbers == expected.numbers ? compare_gaps(got, expected, printable_text) : std::nullopt;
}

}  // namespace gavel
