#include "runner/explain/source_parts.hpp"

#include <algorithm>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

// Bounds the work on a source that is made to be hard.
constexpr std::size_t kMostParts = 1000;

std::string_view text_at(Tokens tokens, std::size_t index) { return index < tokens.size() ? tokens[index].text : ";"; }
bool is_name_at(Tokens tokens, std::size_t index) {
  return index < tokens.size() && tokens[index].kind == Token::Kind::name;
}

// The first of these marks from `at` on that is not within brackets.
std::size_t skip_to(Tokens tokens, std::size_t at, std::string_view marks) {
  for (; at < tokens.size() && !is_one_of(tokens[at].text, marks); ++at) {
    if (is_one_of(tokens[at].text, "( [ {")) at = closing_bracket(tokens, at);
  }
  return std::min(at, tokens.size() - 1);
}

bool is_set_next(Tokens tokens, std::size_t name) {
  std::size_t use = name + 1;
  while (use < tokens.size() && tokens[use].text != tokens[name].text) ++use;
  return use == tokens.size() || is_one_of(tokens[use - 1].text, "& >") || text_at(tokens, use - 2) == "for";
}

// Of a statement that starts at `at`, if that is a declaration. Returns the last token that it has read.
std::size_t read_declaration(Tokens tokens, std::size_t at, bool is_local, std::vector<Variable>& variables) {
  const std::size_t start = at;
  bool is_built_in = false;
  for (; is_name_at(tokens, at) && (is_name_at(tokens, at + 1) || text_at(tokens, at + 1) == "*"); ++at) {
    if (at > start && tokens[at].line > tokens[start].line) return at;
    if (is_one_of(tokens[at].text, "return else goto do case delete throw using typedef extern")) return at;
    is_built_in |= is_one_of(tokens[at].text, "bool char short int long unsigned float double size_t int64_t ll");
    is_local &= tokens[at].text != "static";
  }
  for (; at > start && variables.size() < kMostParts; ++at) {
    while (text_at(tokens, at) == "*") ++at;
    if (!is_name_at(tokens, at) || !is_one_of(text_at(tokens, at + 1), ", ; = [")) break;
    Variable variable{.name = std::string(tokens[at].text), .line = tokens[at].line};
    variable.seems_set = is_set_next(tokens, at);
    while (text_at(tokens, at + 1) == "[") {
      const std::size_t open = at + 1;
      at = closing_bracket(tokens, open);
      if (at > open + 1) variable.sizes.emplace_back(tokens[open].offset, tokens[at].offset);
    }
    variable.end = tokens[at].end();
    variable.starts_unset = is_local && is_built_in && is_one_of(text_at(tokens, at + 1), ", ;");
    variables.push_back(std::move(variable));
    at = skip_to(tokens, at + 1, ", ; ) }");
    if (tokens[at].text != ",") break;
  }
  return at;
}

std::size_t end_of_statement(Tokens tokens, std::size_t at) {
  while (true) {
    at = skip_to(tokens, at, "; { }");
    if (tokens[at].text == "{") at = closing_bracket(tokens, at);
    if (text_at(tokens, at + 1) != "else") return at;
    ++at;
  }
}

std::vector<Block> braced_blocks(Tokens tokens) {
  std::vector<Block> blocks;
  std::size_t end_of_function = 0;
  for (std::size_t at = 0; at < tokens.size() && blocks.size() < kMostParts; ++at) {
    const Token& word = tokens[at];
    if (word.text == "do") {
      const std::size_t condition = end_of_statement(tokens, at) + 1;
      blocks.push_back({word.line, tokens[skip_to(tokens, condition, ";")].line});
    }
    if (!is_name_at(tokens, at) || text_at(tokens, at + 1) != "(") continue;
    if (is_one_of(word.text, "if switch catch try synchronized") || text_at(tokens, at - 1) == "new") continue;
    const std::size_t body = closing_bracket(tokens, at + 1) + 1;
    const bool is_loop = is_one_of(word.text, "for while");
    if (word.text == "while" && text_at(tokens, at - 1) == "}" && text_at(tokens, body) == ";") continue;
    if (!is_loop && !is_one_of(text_at(tokens, body), "{ const throws")) continue;
    const std::size_t end = end_of_statement(tokens, body);
    // Within a function, what looks like one without a type is a macro for a loop.
    const bool is_macro = at < end_of_function && is_one_of(text_at(tokens, at - 1), "; { } ) else");
    blocks.push_back({word.line, tokens[end].line, is_loop || is_macro ? "" : std::string(word.text)});
    if (!blocks.back().function.empty()) end_of_function = std::max(end_of_function, end);
  }
  return blocks;
}

std::vector<Block> indented_blocks(const Code& code, Tokens tokens) {
  const auto indent_of = [&](const Token& first) { return first.offset - (code.text.rfind('\n', first.offset) + 1); };
  std::vector<Block> blocks;
  std::vector<std::pair<std::size_t, std::size_t>> open;  // the indent and index of each block around this line
  std::ptrdiff_t brackets = 0;
  for (const Tokens line : by_line(tokens)) {
    if (brackets <= 0) {
      while (!open.empty() && open.back().first >= indent_of(line[0])) open.pop_back();
      if (is_one_of(line[0].text, "for while def") && blocks.size() < kMostParts) {
        open.emplace_back(indent_of(line[0]), blocks.size());
        blocks.push_back(
            {.first_line = line[0].line, .function = std::string(line[0].text == "def" ? text_at(line, 1) : "")});
      }
    }
    for (const auto& [indent, index] : open) blocks[index].last_line = line[0].line;
    brackets += std::ranges::count_if(line, [](const Token& token) { return is_one_of(token.text, "( [ {"); });
    brackets -= std::ranges::count_if(line, [](const Token& token) { return is_one_of(token.text, ") ] }"); });
  }
  return blocks;
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view words) {
  for (std::size_t at = 0; at < words.size();) {
    const std::size_t end = std::min(words.find(' ', at), words.size());
    if (words.substr(at, end - at) == word) return true;
    at = end + 1;
  }
  return false;
}

std::size_t closing_bracket(Tokens tokens, std::size_t open) {
  std::size_t depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (is_one_of(tokens[at].text, "( [ {")) ++depth;
    if (is_one_of(tokens[at].text, ") ] }") && --depth == 0) return at;
  }
  return tokens.size() - 1;
}

std::vector<Variable> variables_in(const Code& code) {
  const std::vector<Token> tokens = code.tokens();
  std::vector<Variable> variables;
  std::ptrdiff_t braces = 0;
  std::size_t read_up_to = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view before = text_at(tokens, at - 1);
    const bool may_follow_directive = braces == 0 && at > 0 && tokens[at - 1].line < tokens[at].line;
    const bool starts = is_one_of(before, "; { }") || may_follow_directive || text_at(tokens, at - 2) == "for";
    if (starts && at >= read_up_to) read_up_to = read_declaration(tokens, at, braces > 0, variables);
    if (tokens[at].text == "{") ++braces;
    if (tokens[at].text == "}") --braces;
  }
  return variables;
}

std::vector<Block> blocks_in(const Code& code, bool is_python) {
  const std::vector<Token> tokens = code.tokens();
  return is_python ? indented_blocks(code, tokens) : braced_blocks(tokens);
}

}  // namespace gavel
