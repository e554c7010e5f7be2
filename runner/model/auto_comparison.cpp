#include "runner/model/auto_comparison.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

const Arguments kAutomatic{"auto"};
constexpr Bytes kExaminedStart = kib(64);
constexpr std::size_t kTabWidth = 8;

// A word, by the columns in which a terminal shows it.
struct Word {
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t padding = 0;  // the blanks before it, less the one that parts two words
  bool follows_tab = false;
};
using Line = std::vector<Word>;

Line words_in(std::string_view text) {
  Line line;
  for (std::size_t at = 0, column = 0;;) {
    const std::size_t first = text.find_first_not_of(" \t\r", at);
    if (first == text.npos) return line;
    const std::string_view gap = text.substr(at, first - at);
    for (const char blank : gap) column += blank == '\t' ? kTabWidth - column % kTabWidth : 1;
    at = std::min(text.find_first_of(" \t\r", first), text.size());
    const std::size_t end = column + display_width(text.substr(first, at - first));
    line.push_back({column, end, line.empty() ? column : gap.size() - 1, contains(gap, "\t")});
    column = end;
  }
}

// Whether the line is padded, and each of its words stands above or below one of the neighbour's. One spare space in
// the same place of both lines is only a habit, as that of print("Sum: ", n) is.
bool is_padded_to_fit(const Line& line, const Line& neighbour) {
  std::size_t padded = 0;
  bool is_deliberate = false;
  auto other = neighbour.begin();
  for (const Word& word : line) {
    while (other != neighbour.end() && other->end <= word.start) ++other;
    if (other == neighbour.end() || (other->start != word.start && other->end != word.end)) return false;
    padded += word.padding;
    is_deliberate |= word.padding > other->padding || word.follows_tab;
  }
  return is_deliberate || padded > 1;
}

// Whether the lines are indented by different amounts, so that all end in one column or have one middle.
bool is_flush_right_or_centred(const std::vector<Line>& lines) {
  const auto agree = [&](auto measure) {
    return std::ranges::all_of(lines, [&](const Line& line) { return measure(line) == measure(lines.front()); });
  };
  return !agree([](const Line& line) { return line.front().start; }) &&
         (agree([](const Line& line) { return line.back().end; }) ||
          agree([](const Line& line) { return line.front().start + line.back().end; }));
}

bool has_aligned_start(int answer) { return is_indented_or_aligned(read_start(answer, kExaminedStart)); }

bool has_rule_for_case(const Arguments& flags) {
  const auto is_whole_rule = [](const std::string& flag) { return flag == "tokens" || is_standard_checker(flag); };
  const Comparison comparison = parse_comparison(flags);
  return comparison.case_sensitive || !comparison.judge.empty() || std::ranges::any_of(flags, is_whole_rule);
}

}  // namespace

bool is_indented_or_aligned(std::string_view text) {
  if (!contains(text, "  ") && !contains(text, "\t") && !contains(text, "\n ") && !text.starts_with(' ')) return false;
  std::vector<Line> lines;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty()) lines.push_back(words_in(line));
  }
  if (is_flush_right_or_centred(lines)) return true;
  std::size_t fitted = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Line& line = lines[index];
    if (std::ranges::any_of(line, [](const Word& word) { return word.padding > 1; })) return true;
    if ((index > 0 && is_padded_to_fit(line, lines[index - 1])) ||
        (index + 1 < lines.size() && is_padded_to_fit(line, lines[index + 1])))
      ++fitted;
  }
  // Among several lines, one may fit by chance.
  return fitted >= (lines.size() > 2 ? 2 : 1);
}

const TestCase* find_aligned_answer(const Task& task) {
  const auto found = std::ranges::find_if(task.tests, [](const TestCase& test) {
    return is_file(test.answer) && has_aligned_start(open_file(test.answer).get());
  });
  return found == task.tests.end() ? nullptr : &*found;
}

void settle_plain_comparison(Problem& problem) {
  Arguments flags = problem.task.checking.arguments;
  if (flags.empty() || flags == kAutomatic) {
    const TestCase* aligned = find_aligned_answer(problem.task);
    flags = aligned == nullptr ? kAutomatic : Arguments{"lines"};
    if (aligned != nullptr)
      problem.info.comparison_reason = "the answer of test " + aligned->name + " is indented or aligned";
  } else if (!has_rule_for_case(flags)) {
    flags.insert(flags.begin(), "case_sensitive");
  }
  set_checker_arguments(problem.task, flags);
}

Comparison comparison_for(const Arguments& flags, int answer) {
  return parse_comparison(flags == kAutomatic && has_aligned_start(answer) ? Arguments{"lines"} : flags);
}

}  // namespace gavel
