#include "runner/judge/evidence/places.hpp"

#include <algorithm>
#include <charconv>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostSteps = 2000;
constexpr std::size_t kLabelColumns = 80;
constexpr double kLatestStep = 86400;

// Takes a number of 1 or more from the start of the text. 0 if there is none.
std::uint64_t take_ordinal(std::string_view& text) {
  std::uint32_t number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(end - text.data());
  return number;
}

bool take_sign(std::string_view& text, char sign) {
  const bool found = text.starts_with(sign);
  if (found) text.remove_prefix(1);
  return found;
}

std::optional<FileSpot> take_spot(std::string_view& text) {
  FileSpot spot{take_ordinal(text)};
  const bool has_column = take_sign(text, ':');
  if (has_column) spot.column = take_ordinal(text);
  return spot.line == 0 || (has_column && spot.column == 0) ? std::nullopt : std::optional(spot);
}

// A line that is not blank, and what is still to be read of it.
struct PlaceLine {
  std::size_t number;
  std::string_view rest;

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("line " + std::to_string(number) + ": " + cause);
  }
  [[noreturn]] void expected(const std::string& what, std::string_view found) const {
    fail("expected " + what + (found.empty() ? "" : ", not '" + excerpt(found, 40) + "'"));
  }

  std::string_view take_word() {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    rest = trim(rest.substr(word.size()));
    return word;
  }

  FileStretch stretch(std::string_view word) const {
    std::string_view text = word;
    const std::optional<FileSpot> first = take_spot(text);
    const std::optional<FileSpot> last = take_sign(text, '-') ? take_spot(text) : first;
    if (!first || !last || !text.empty() || (first->column == 0) != (last->column == 0)) {
      expected("a place such as 4, 4-9, 4:2 or 4:2-4:7", word);
    }
    if (*last < *first) fail("the place " + excerpt(word, 40) + " ends before it starts");
    return {*first, *last};
  }
};

std::vector<PlaceLine> place_lines(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<PlaceLine> lines;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (!trim(line).empty()) lines.push_back({number, trim(line)});
  }
  return lines;
}

}  // namespace

Location parse_location(std::string_view text) {
  Location location;
  for (PlaceLine& line : place_lines(text)) {
    const std::string_view key = line.take_word();
    if (key == "case") {
      std::string_view digits = line.rest;
      location.case_number = take_ordinal(digits);
      if (location.case_number == 0 || !digits.empty()) line.expected("the case's number, from 1", line.rest);
    } else if (key == "input") {
      location.input = line.stretch(line.rest);
    } else if (key == "output") {
      location.output = line.stretch(line.rest);
    } else if (key == "answer") {
      location.answer = line.stretch(line.rest);
    } else {
      line.expected("case, input, output or answer", key);
    }
  }
  return location;
}

std::vector<ListedStep> parse_steps(std::string_view text) {
  std::vector<ListedStep> steps;
  for (PlaceLine& line : place_lines(text)) {
    if (steps.size() == kMostSteps) line.fail("there may be at most " + plural(kMostSteps, "step"));
    const std::string_view seconds = line.take_word();
    ListedStep step{parse_number(seconds).value_or(-1)};
    if (step.time < 0 || step.time > kLatestStep) line.expected("a time in seconds", seconds);
    if (!steps.empty() && step.time < steps.back().time) line.fail("this step is earlier than the one before");
    if (const std::string_view place = line.take_word(); place != "-") step.place = line.stretch(place);
    step.label = excerpt(line.rest, kLabelColumns);
    steps.push_back(std::move(step));
  }
  return steps;
}

std::uint64_t case_named_in(std::string_view message) {
  constexpr std::string_view kWord = "case";
  const std::string lower = to_lower(message);
  std::uint64_t named = 0;
  for (std::size_t at = lower.find(kWord); at != lower.npos; at = lower.find(kWord, at + 1)) {
    const std::string_view before = std::string_view(lower).substr(0, at);
    // Neither "lowercase 1", nor what the message quotes of an output.
    if (at > 0 && !contains(" ([\t", before.substr(at - 1)) && !before.ends_with("test")) continue;
    std::string_view rest = std::string_view(lower).substr(at + kWord.size());
    rest.remove_prefix(std::min(rest.find_first_not_of(" #"), rest.size()));
    const std::uint64_t number = take_ordinal(rest);
    if (number == 0) continue;
    if (named != 0 && named != number) return 0;
    named = number;
  }
  return named;
}

}  // namespace gavel
