#include "runner/program/source/include_prefix.hpp"

#include <algorithm>
#include <optional>

#include "runner/base/text.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostPrefixes = 6;
constexpr std::size_t kLongestPrefix = 2000;
constexpr std::string_view kWholeLibrary = "bits/stdc++.h";

// A backslash may join lines, and so move the end of a comment.
bool is_plain_comment(const Token& token) {
  return token.kind == Token::Kind::comment && !contains(token.text, "\\") && !contains(token.text, "?\?/");
}

bool is_made_of(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](char c) { return is_word_character(c) || contains(marks, {&c, 1}); });
}

// The source includes it a second time, so it must be one that has a guard.
std::optional<std::string> system_header(std::string_view directive) {
  if (const std::string_view line = trim(directive);
      line.starts_with("include") && trim(line.substr(line.find('e') + 1)) == "\"bits/stdc++.h\"")
    return std::string(kWholeLibrary);
  const std::vector<Token> tokens = tokenize(directive, kPlainText);
  if (!begins_with(tokens, {"include", "<"}) || tokens.back().text != ">") return std::nullopt;
  directive = directive.substr(tokens[1].end(), tokens.back().offset - tokens[1].end());
  const std::string_view stem = directive.substr(0, directive.size() - (directive.ends_with(".h") ? 2 : 0));
  return directive == kWholeLibrary || (!stem.empty() && is_made_of(stem, "")) ? std::optional<std::string>(directive)
                                                                               : std::nullopt;
}

bool is_tuning_pragma(std::string_view directive) {
  const std::vector<Token> tokens = tokenize(directive, kPlainText);
  return (begins_with(tokens, {"pragma", "GCC", "optimize"}) || begins_with(tokens, {"pragma", "GCC", "target"})) &&
         is_made_of(directive, " \t\"(),.=-");
}

// C's headers are small, and these come with any other.
bool is_large(const std::string& header) {
  const bool is_cs = header.ends_with(".h") || (header.starts_with('c') && header != "chrono" && header != "complex");
  return header == kWholeLibrary ||
         (!is_cs && !contains(" string utility limits new exception stdexcept ", " " + header + " "));
}

}  // namespace

std::vector<std::string> header_prefixes(std::string_view code, std::string_view named) {
  std::vector<std::string> prefixes;
  std::string lines;
  std::size_t done = 0;
  for (Lexer lexer(code, kCSyntax); const std::optional<Token> token = lexer.next();) {
    if (token->offset < done || is_plain_comment(*token)) continue;
    if (token->text != "#" || prefixes.size() == kMostPrefixes || lines.size() >= kLongestPrefix) break;
    done = std::min(code.find_first_of("\r\n", token->end()), code.find("//", token->end()));
    const std::string_view directive = code.substr(token->end(), done - token->end());
    const std::optional<std::string> header = system_header(directive);
    if (!header && !is_tuning_pragma(directive)) break;
    lines += header ? "#include <" + *header + ">\n" : "#" + std::string(trim(directive)) + "\n";
    if (header && (is_large(*header) || header == named)) prefixes.push_back(lines);
    if (header == kWholeLibrary) break;
  }
  return prefixes;
}

}  // namespace gavel
