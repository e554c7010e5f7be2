#include <fmt/core.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/explain/steps.hpp"
#include "runner/judge/evidence/likeness.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/model/comparison.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestCompared = mib(1);
constexpr std::size_t kMostLiterals = 200;
constexpr std::size_t kLiteralColumns = 60;

// The start of a string literal, as far as it is printed as it stands.
struct Literal {
  std::string text;
  SourcePlace place;
};

std::vector<Literal> literals_of(const Inquiry& inquiry) {
  std::vector<Literal> literals;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    for (const Token& token : inquiry.code[file].tokens()) {
      if (token.kind != Token::Kind::literal || literals.size() == kMostLiterals) continue;
      const std::string inside = replace_all(replace_all(token.inside(), "\\n", "\n"), "\\t", "\t");
      const std::string start = inside.substr(0, inside.find_first_of("%{\\"));
      if (trim(start).size() >= 3) literals.push_back({start, {file, token.line}});
    }
  }
  return literals;
}

// Other text is more likely an answer too many, such as "yes", or one that is wrong, such as "not ".
bool reads_as_prompt(std::string_view text, std::string_view answer) {
  const std::string_view words = trim(text);
  const auto ends_it = [&](std::string_view mark) { return words.ends_with(mark); };
  if (std::ranges::any_of(std::array{":", "?", "=", ">", "：", "？"}, ends_it) || split_words(words).size() > 2)
    return true;
  const auto is_letter = [](char c) { return is_word_character(c) && !is_digit(c); };
  return contains(text, " ") && std::ranges::none_of(answer, is_letter);
}

// A missing else prints a second answer: after the right one, or in much the same words.
bool may_be_second_answer(std::string_view text, std::string_view output, std::string_view answer) {
  const std::vector<std::string> words = split_words(text);
  const std::vector<std::string> wanted = split_words(answer);
  const auto is_wanted = [&](const std::string& word) { return std::ranges::count(wanted, word) > 0; };
  return trim(output).starts_with(trim(answer)) || 2 * std::ranges::count_if(words, is_wanted) > std::ssize(words);
}

// Text of the program's own, without which the output is accepted. This works with any checker.
std::optional<Finding> find_extra_text(const Inquiry& inquiry, std::vector<Literal> literals, std::string output,
                                       std::string_view answer) {
  std::erase_if(literals,
                [&](const Literal& one) { return !contains(output, one.text) || contains(answer, trim(one.text)); });
  if (literals.empty() || trim(answer).empty()) return std::nullopt;
  const Literal first = *std::ranges::min_element(
      literals, {}, [&](const Literal& one) { return std::pair(output.find(one.text), SIZE_MAX - one.text.size()); });
  if (!reads_as_prompt(first.text, answer)) return std::nullopt;
  const bool is_in_doubt = may_be_second_answer(first.text, output, answer);
  std::ranges::stable_sort(literals, std::greater(), [](const Literal& one) { return one.text.size(); });
  for (const Literal& literal : literals) output = replace_all(output, literal.text, "");
  if (check_output(inquiry.executor, inquiry.test, sealed_file(output).get()).verdict != Verdict::AC)
    return std::nullopt;
  const Finding found{
      "prompt",
      fmt::format("the output is right but for extra text, such as \"{}\"; print only what the problem asks for",
                  excerpt(trim(first.text), kLiteralColumns)),
      first.place};
  return is_in_doubt ? observed(found) : found;
}

// An edit for each call that prints. In Python they silence it, and in other languages they only tell its place.
// The harness already throws away what the top level of a Python script prints.
Mend without_prints(const Inquiry& inquiry) {
  Mend mend;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    for (const Token& token : inquiry.code[file].tokens()) {
      const bool starts_line = token.offset == 0 || inquiry.code[file].text[token.offset - 1] == '\n';
      if (starts_line && is_python(inquiry.variants.source().language)) continue;
      if (is_one_of(token.text, "print printf println Println Printf puts cout WriteLine console"))
        mend.push_back(replacing(file, token, "(lambda *values, **options: None)"));
    }
  }
  return mend;
}

// With a harness, the answer is what that prints. Lines before or between its own come from the solution.
std::optional<Finding> find_extra_print(Inquiry& inquiry, std::string_view output, std::string_view answer) {
  const std::vector<std::string_view> printed = split_lines(trim(output));
  const std::vector<std::string_view> wanted = split_lines(trim(answer));
  if (inquiry.variants.source().source.from_driver.empty() || wanted.empty() || printed.size() <= wanted.size())
    return std::nullopt;
  auto next = wanted.begin();
  for (const std::string_view line : printed) next += next != wanted.end() && trim(line) == trim(*next) ? 1 : 0;
  const Mend prints = without_prints(inquiry);
  if (next != wanted.end() || prints.empty()) return std::nullopt;
  Finding found{"extra-print",
                "the output has the answer's lines, and others too; the harness prints the result itself"};
  if (prints.size() == 1) found.place = place_at(prints[0].file, inquiry.sources[prints[0].file], prints[0].offset);
  if (!is_python(inquiry.variants.source().language) || try_mend(inquiry, prints) != Effect::passes)
    return observed(found);
  found.text = "it passes this test without its own calls of print; the harness prints the result itself";
  return found;
}

}  // namespace

std::optional<Finding> find_near_miss(Inquiry& inquiry) {
  const Task& task = inquiry.executor.task;
  if (!inquiry.plain || inquiry.plain->result.verdict != Verdict::WA || !runner_of(task).has_one_output())
    return std::nullopt;
  // Where only parts of the output are judged, the rest may be unlike the answer and do no harm.
  if (inquiry.plain->wanted_file ||
      (uses_default_comparison(task) && parse_comparison(inquiry.test.settings.checker_arguments).picks()))
    return std::nullopt;
  const int printed = inquiry.plain->output.get();
  if (!inquiry.test.answer || std::max(size_of(printed), size_of(inquiry.test.answer.get())) > kLargestCompared)
    return std::nullopt;
  const std::string output = read_whole(printed);
  const std::string answer = read_whole(inquiry.test.answer.get());
  const std::vector<Literal> literals = literals_of(inquiry);
  if (std::optional<Finding> extra = find_extra_text(inquiry, literals, output, answer)) return extra;

  if (std::optional<Finding> extra = find_extra_print(inquiry, output, answer)) return extra;
  // With a checker, an output may be like the answer and wrong for another reason.
  if (!uses_default_comparison(task)) return std::nullopt;
  const std::optional<Likeness> like =
      find_likeness(output, answer, join(inquiry.sources, "\n") + read_start(inquiry.test.input.get(), kib(64)));
  if (!like) return std::nullopt;
  Finding found{like->kind, like->text, std::nullopt, like->text};
  if (like->got.empty() != like->expected.empty()) {
    found.text += fmt::format(": it {} \"{}\"", like->got.empty() ? "leaves out" : "adds",
                              excerpt(like->got + like->expected, kLiteralColumns));
  } else if (like->got != like->expected) {
    found.text += fmt::format(": it prints \"{}\" for \"{}\"", excerpt(like->got, kLiteralColumns),
                              excerpt(like->expected, kLiteralColumns));
  }
  if (like->is_reordering()) found.text += "; " + std::string(kCheckerAdvice);
  const auto prints_it = [&](const Literal& one) { return contains(like->got, trim(one.text)); };
  if (std::ranges::count_if(literals, prints_it) == 1) found.place = std::ranges::find_if(literals, prints_it)->place;
  // Other likenesses also come of a wrong algorithm, as when "1 23" is printed for "123", or a 0 too many before a 1.
  const bool adds_a_zero = like->got.ends_with("0" + like->expected);
  found.is_tested = like->kind == "letter-case" || (like->kind == "number-format" && !adds_a_zero) ||
                    split_words(output) == split_words(answer);
  return found;
}

}  // namespace gavel
