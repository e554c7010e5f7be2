#include "runner/formats/suite/calls.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

bool is_python_statement(Tokens tokens) {
  constexpr std::string_view kKeywords =
      "import from def class for while if with try del assert pass global raise async";
  if (tokens[0].text == "@" || (tokens[0].is_word() && !find_word(kKeywords, tokens[0].text).empty())) return true;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at].kind != Token::Kind::mark) continue;
    if (contains("([{", tokens[at].text)) ++depth;
    if (contains(")]}", tokens[at].text)) --depth;
    if (depth > 0 || at == 0 || tokens[at].text != "=") continue;
    if (!contains("=!<>", tokens[at - 1].text) && tokens[at + 1].text != "=") return true;
  }
  return false;
}

// One in a definition is not run until that is called.
bool runs_an_assert(Tokens tokens) {
  if (tokens[0].text == "@" || (tokens[0].is_word() && !find_word("def class async", tokens[0].text).empty()))
    return false;
  return std::ranges::any_of(tokens, [](const Token& token) { return token.is_word() && token.text == "assert"; });
}

std::string_view without_blanks(std::string_view line, std::size_t most) {
  return line.substr(std::min({line.find_first_not_of(" \t"), most, line.size()}));
}

// Reads the call that starts in the line `at`, and moves on past it.
Call read_call(const std::vector<std::string_view>& lines, std::size_t& at) {
  const std::size_t indent = lines[at].find('>');
  const auto next_starts_with = [&](std::string_view prompt) {
    return at < lines.size() && trim(lines[at]).starts_with(prompt);
  };
  Call call{at + 1, std::string(trim(lines[at].substr(indent + 3))) + "\n"};
  for (++at; next_starts_with("..."); ++at) call.source.append(without_blanks(trim(lines[at]).substr(3), 1)) += '\n';
  for (; at < lines.size() && !trim(lines[at]).empty() && !next_starts_with(">>>"); ++at)
    call.expected.append(trim(lines[at]) == "<BLANKLINE>" ? "" : without_blanks(lines[at], indent)) += '\n';
  return call;
}

}  // namespace

std::vector<Call> parse_calls(std::string_view text, const std::string& file) {
  const std::vector<std::string_view> lines = split_lines(text);
  std::vector<Call> calls;
  for (std::size_t at = 0; at < lines.size();) {
    if (!trim(lines[at]).starts_with(">>>")) {
      ++at;
      continue;
    }
    Call call = read_call(lines, at);
    if (contains(replace_all(call.source, " ", ""), "#doctest:"))
      throw InputError(file + ":" + std::to_string(call.line) + ": doctest's directives are not supported");
    const std::vector<Token> tokens = tokenize(call.source, kPythonSyntax);
    if (tokens.empty()) continue;
    call.is_statement = is_python_statement(tokens);
    call.asserts = runs_an_assert(tokens);
    calls.push_back(std::move(call));
  }
  return calls;
}

std::string calls_as_python(const std::vector<Call>& calls) {
  std::string text;
  std::size_t line = 1;
  for (const Call& call : calls) {
    text.append(call.line - line, '\n').append(call.source);
    line = call.line + std::ranges::count(call.source, '\n');
  }
  return text;
}

}  // namespace gavel
