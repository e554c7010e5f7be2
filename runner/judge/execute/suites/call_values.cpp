#include "runner/judge/execute/suites/call_values.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/unicode.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

constexpr std::size_t kDeepestValue = 200;
constexpr std::size_t kValueColumns = 100;

struct Bracket {
  std::string opening;
  std::vector<std::string> items{""};

  std::string closed_by(std::string_view closing) {
    const bool is_tuple_of_one = opening == "(" && items.size() == 2;
    if (items.back().empty() && !is_tuple_of_one) items.pop_back();
    if (opening == "{") std::ranges::sort(items);
    return opening + join(items, ",") + std::string(closing);
  }
};

// Blanks at the ends of lines do not count.
bool is_same_text(std::string_view printed, std::string_view expected) {
  const auto cleaned = [](std::string_view text) {
    std::string lines;
    for (const std::string_view line : split_lines(text))
      lines.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
    return lines.erase(lines.find_last_not_of('\n') + 1);
  };
  return cleaned(printed) == cleaned(expected);
}

bool looks_like_value(std::string_view text) {
  static const RE2 literal(R"(True|False|-?[\d.]+(e[-+]?\d+)?|\[.*\]|\(.*\)|\{.*\}|'.*'|".*")");
  return RE2::FullMatch(std::string(trim(text)), literal);
}

// "ValueError: too small", without the traceback before it and the name of the exception's module.
std::string exception_in(std::string_view text) {
  static const RE2 before(R"(^(Traceback.*\n)?(([ \t].*|\.\.\.)\n)*(\w+\.)*)");
  std::string exception(trim(text));
  RE2::Replace(&exception, before, "");
  return exception;
}

}  // namespace

std::string canonical_value(std::string_view text) {
  std::vector<Bracket> open(1);
  for (const Token& token : tokenize(text, {.quotes = "\"'"})) {
    if (token.kind == Token::Kind::literal) {
      open.back().items.back() += "'" + replace_all(replace_all(token.inside(), "\\'", "'"), "\\\"", "\"") + "'\n";
    } else if (contains("([{", token.text)) {
      if (open.size() == kDeepestValue) return std::string(trim(text));
      open.push_back({std::string(token.text)});
    } else if (open.size() > 1 && contains(")]}", token.text)) {
      const std::string whole = open.back().closed_by(token.text);
      open.pop_back();
      open.back().items.back() += whole;
    } else if (open.size() > 1 && token.text == ",") {
      open.back().items.emplace_back();
    } else {
      open.back().items.back().append(token.text) += '\n';
    }
  }
  return open.size() == 1 ? open[0].items[0] : std::string(trim(text));
}

bool expects_exception(std::string_view expected) { return expected.starts_with("Traceback ("); }

bool gives_expected(const CaseReport& call, std::string_view expected, bool prints) {
  if (expects_exception(expected) || !call.error.empty())
    return expects_exception(expected) && exception_in(call.error) == exception_in(expected);
  if (call.value)
    return canonical_value(*call.value) == canonical_value(expected) ||
           is_same_text(call.printed + *call.value, expected);
  if (!call.said.empty()) return is_same_text(call.said, expected) || is_same_text(call.printed, expected);
  if (trim(expected).empty() || trim(expected) == "None") return true;
  return is_same_text(call.printed, expected) && (prints || !looks_like_value(expected));
}

std::string describe_difference(const CaseReport& call, std::string_view expected) {
  const auto brief = [](std::string_view text) { return excerpt(trim(text), kValueColumns); };
  const std::string start = "expected " + (expects_exception(expected) ? brief(exception_in(expected))
                                           : trim(expected).empty()    ? "None"
                                                                       : brief(expected));
  if (!call.error.empty() || call.value) return start + ", got " + brief(call.value.value_or(call.error));
  if (trim(call.printed).empty()) return start + ", got None";
  if (is_same_text(call.printed, expected)) return start + " to be returned, but it is only printed";
  return start + ", but it prints " + brief(call.printed) + " and returns None";
}

}  // namespace gavel
