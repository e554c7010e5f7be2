#include "runner/program/source/lexer.hpp"

#include <algorithm>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

std::string_view opening_quote(std::string_view text) {
  return text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
}

// A quote with no partner on its line opens no literal, as in Rust's 'a. Its length is then 0.
std::size_t literal_length(std::string_view text) {
  const std::string_view quote = opening_quote(text);
  for (std::size_t at = quote.size(); at < text.size() && (text[at] != '\n' || quote.size() > 1); ++at) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\\') ++at;
  }
  return 0;
}

}  // namespace

std::string_view Token::inside() const {
  const std::size_t quote = opening_quote(text).size();
  return text.substr(quote, text.size() - 2 * quote);
}

std::pair<Token::Kind, std::size_t> Lexer::measure(std::string_view rest) const {
  const auto is_next = [&](std::string_view mark) { return !mark.empty() && rest.starts_with(mark); };
  const auto fits_name = [](char c) { return is_word_character(c) || c == '$'; };
  if (fits_name(rest[0])) {
    return {is_digit(rest[0]) ? Token::Kind::number : Token::Kind::name,
            std::ranges::find_if_not(rest, fits_name) - rest.begin()};
  }
  if (is_next(syntax_.line_comment)) return {Token::Kind::comment, rest.find_first_of("\r\n")};
  if (is_next(syntax_.block_comment)) {
    const std::size_t end = rest.find(syntax_.block_comment_end, syntax_.block_comment.size());
    return {Token::Kind::comment, std::min(end, rest.size()) + syntax_.block_comment_end.size()};
  }
  // 1'000 is a number. An escaped quote lies in a literal that never closes, and each would search to its end again.
  const char before = rest.size() < source_.size() ? source_[source_.size() - rest.size() - 1] : ' ';
  if (contains(syntax_.quotes, rest.substr(0, 1)) && before != '\\' && !(rest[0] == '\'' && is_digit(before))) {
    if (const std::size_t length = literal_length(rest)) return {Token::Kind::literal, length};
  }
  const auto known = std::ranges::find_if(syntax_.operators, is_next);
  return {Token::Kind::mark, known == syntax_.operators.end() ? 1 : known->size()};
}

std::optional<Token> Lexer::next() {
  std::size_t at = last_.end();
  while (at < source_.size() && is_space(source_[at])) ++at;
  if (at == source_.size()) return std::nullopt;
  const std::size_t lines = std::ranges::count(source_.substr(last_.offset, at - last_.offset), '\n');
  const auto [kind, length] = measure(source_.substr(at));
  last_ = {kind, source_.substr(at, length), at, last_.line + lines};
  return last_;
}

std::vector<Token> tokenize(std::string_view source, const Syntax& syntax) {
  std::vector<Token> tokens;
  for (Lexer lexer(source, syntax); const std::optional<Token> token = lexer.next();) {
    if (token->kind != Token::Kind::comment) tokens.push_back(*token);
  }
  return tokens;
}

std::vector<Tokens> by_line(Tokens tokens) {
  std::vector<Tokens> lines;
  for (auto first = tokens.begin(); first != tokens.end(); first = lines.back().end())
    lines.emplace_back(first, std::ranges::upper_bound(first, tokens.end(), first->line, {}, &Token::line));
  return lines;
}

bool begins_with(Tokens tokens, std::initializer_list<std::string_view> texts) {
  return tokens.size() >= texts.size() && std::ranges::equal(tokens.first(texts.size()), texts, {}, &Token::text);
}

bool has_token(Tokens tokens, std::string_view text) { return std::ranges::count(tokens, text, &Token::text) > 0; }

Code without_comments(std::string_view source, const Syntax& syntax) {
  Code code{std::string(source), std::string(source), syntax};
  for (Lexer lexer(source, syntax); const std::optional<Token> token = lexer.next();) {
    if (token->kind == Token::Kind::comment) {
      blank(code.text, token->offset, token->end());
      blank(code.bare, token->offset, token->end());
    } else if (token->kind == Token::Kind::literal) {
      const std::size_t quote = opening_quote(token->text).size();
      blank(code.bare, token->offset + quote, token->end() - quote);
    }
  }
  return code;
}

void blank(std::string& text, std::size_t from, std::size_t to) {
  for (std::size_t at = from; at < std::min(to, text.size()); ++at) {
    if (text[at] != '\n') text[at] = ' ';
  }
}

bool has_call(std::string_view bare, std::string_view name) {
  return std::ranges::any_of(find_word(bare, name),
                             [&](std::size_t at) { return trim(bare.substr(at + name.size())).starts_with('('); });
}

}  // namespace gavel
