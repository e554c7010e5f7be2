#include "runner/program/source/pieces.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

constexpr int kDeepestOpened = 16;

// The tokens up to the end of the line, and of any line that a bracket or a backslash joins to it.
Tokens first_line(Tokens tokens) {
  std::size_t size = length_of_first(tokens);
  while (size < tokens.size() && (tokens[size].line == tokens[size - 1].line || tokens[size - 1].text == "\\"))
    size += length_of_first(tokens.subspan(size));
  return tokens.first(size);
}

// Of one that ends its line and needs no semicolon. Else 0.
std::size_t length_of_macro_call(Tokens tokens) {
  const auto is_small_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  if (tokens.size() < 2 || tokens[1].text != "(" || std::ranges::any_of(tokens[0].text, is_small_letter)) return 0;
  const std::size_t size = 1 + length_of_first(tokens.subspan(1));
  const bool ends_line = size < tokens.size() && tokens[size].line > tokens[size - 1].line;
  return ends_line && (tokens[size].is_word() || tokens[size].text == "#") ? size : 0;
}

Tokens without_annotations(Tokens tokens) {
  while (tokens.size() > 2 && tokens[0].text == "@") {
    tokens = tokens.subspan(2);
    while (tokens.size() > 2 && tokens[0].text == ".") tokens = tokens.subspan(2);
    if (tokens[0].text == "(") tokens = tokens.subspan(length_of_first(tokens));
  }
  return tokens;
}

// The word after "class", or else the last one before the parameters or the value. A macro is named by its last
// argument.
void name_piece(Piece& piece, Tokens head, bool is_macro) {
  for (; !head.empty(); head = head.subspan(1)) {
    const Token& token = head[0];
    if (is_macro && token.kind == Token::Kind::literal) {
      piece.name = token.inside();
      return;
    }
    if (token.kind == Token::Kind::mark && contains(is_macro ? ")" : "(=[{", token.text)) return;
    if (token.kind != Token::Kind::name) continue;
    piece.name = token.text;
    if (piece.is_class) return;
    piece.is_class = !find_word("class struct namespace enum record interface", token.text).empty();
  }
}

class PieceReader {
 public:
  PieceReader(std::string_view source, const Language& language, std::function<bool(std::string_view)> opens)
      : source_(source), language_(language), opens_(std::move(opens)) {}

  void read(Tokens tokens, int depth) {
    while (!tokens.empty()) {
      const auto [all, head, members] = is_python(&language_) ? next_in_python(tokens) : next_in_braces(tokens);
      tokens = tokens.subspan(all.size());
      Piece piece{all.front().offset, all.back().end(), all.back().end()};
      if (!is_python(&language_) && head.size() < all.size()) piece.body = all[head.size()].offset;
      const std::string_view text = source_.substr(piece.begin, piece.end - piece.begin);
      piece.is_test = defines_case(text, language_);
      const bool is_macro = is_c_family(&language_) && piece.is_test && head.size() > 1 && head[1].text == "(";
      name_piece(piece, without_annotations(head), is_macro);
      const bool is_namespace = is_c_family(&language_) && (has_token(head, "namespace") || has_token(head, "extern"));
      if (!members.empty() && depth < kDeepestOpened && (is_namespace || (piece.is_class && opens_(text)))) {
        read(members, depth + 1);
      } else {
        pieces.push_back(std::move(piece));
      }
    }
  }

  std::vector<Piece> pieces;

 private:
  struct Parts {
    Tokens all;
    Tokens head;
    Tokens members;
  };

  std::size_t column_of(const Token& token) const { return token.offset - (source_.rfind('\n', token.offset) + 1); }

  Parts next_in_python(Tokens tokens) const {
    std::size_t head = first_line(tokens).size();
    for (std::size_t line = 0; tokens[line].text == "@" && head < tokens.size();)
      head += first_line(tokens.subspan(line = head)).size();
    std::size_t size = head;
    while (size < tokens.size() && column_of(tokens[size]) > column_of(tokens[0]))
      size += first_line(tokens.subspan(size)).size();
    return {tokens.first(size), tokens.first(head), tokens.subspan(head, size - head)};
  }

  static Parts next_in_braces(Tokens tokens) {
    if (tokens[0].text == "#") return {first_line(tokens), first_line(tokens)};
    if (const std::size_t call = length_of_macro_call(tokens)) return {tokens.first(call), tokens.first(call)};
    bool has_value = false;
    for (std::size_t at = 0; at < tokens.size();) {
      const std::size_t end = at + length_of_first(tokens.subspan(at));
      has_value |= tokens[at].text == "=" && !has_token(tokens.first(at), "operator");
      if (tokens[at].text == ";") return {tokens.first(end), tokens.first(end)};
      if (tokens[at].text == "{" && !has_value && end > at + 1) {
        const bool has_semicolon = end < tokens.size() && tokens[end].text == ";";
        return {tokens.first(end + (has_semicolon ? 1 : 0)), tokens.first(at), tokens.subspan(at + 1, end - at - 2)};
      }
      at = end;
    }
    return {tokens, tokens};
  }

  std::string_view source_;
  const Language& language_;
  std::function<bool(std::string_view)> opens_;
};

}  // namespace

std::size_t length_of_first(Tokens tokens) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool is_mark = tokens[at].kind == Token::Kind::mark;
    if (is_mark && contains("([{", tokens[at].text)) ++depth;
    if (is_mark && contains(")]}", tokens[at].text) && depth > 0) --depth;
    if (depth == 0) return at + 1;
  }
  return tokens.size();
}

std::vector<Piece> pieces_of(std::string_view source, const Language& language,
                             const std::function<bool(std::string_view)>& opens) {
  PieceReader reader(source, language, opens);
  const std::vector<Token> tokens = tokenize(source, syntax_of(&language));
  reader.read(tokens, 0);
  return std::move(reader.pieces);
}

bool defines_case(std::string_view code, const Language& language) {
  static const RE2 in_python(R"(\bdef\s+test)");
  static const RE2 in_java(R"(@[\w.]*(Test|TestFactory|TestTemplate|Theory)\b|\bpublic\s+void\s+test)");
  static const RE2 in_cpp(R"(\b((\w+_)?TEST(_F|_P|_CASE\w*|_SUITE\w*)?|SCENARIO\w*|RegisterTest)\s*\()");
  const RE2& sign = is_python(&language) ? in_python : is_c_family(&language) ? in_cpp : in_java;
  return RE2::PartialMatch(without_comments(code, syntax_of(&language)).bare, sign);
}

}  // namespace gavel
