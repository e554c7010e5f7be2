#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The one reader of programs' source text. It takes any bytes, and knows no grammar.
namespace gavel {

// What is empty, the language does not have.
struct Syntax {
  std::string_view line_comment;
  std::string_view block_comment;
  std::string_view block_comment_end;
  std::string_view quotes;                      // three of one in a row open a literal of several lines
  std::span<const std::string_view> operators;  // the longer first; any other mark is one character
};
inline constexpr Syntax kCSyntax{"//", "/*", "*/", "\"'"};
inline constexpr Syntax kPythonSyntax{.line_comment = "#", .quotes = "\"'"};
inline constexpr Syntax kPlainText{};

struct Token {
  enum class Kind { name, number, literal, mark, comment };

  Kind kind = Kind::mark;
  std::string_view text;  // a part of the source
  std::size_t offset = 0;
  std::size_t line = 1;  // on which it starts

  std::size_t end() const { return offset + text.size(); }
  bool is_word() const { return kind == Kind::name || kind == Kind::number; }
  // Of a literal: what stands between its quotes.
  std::string_view inside() const;
};
using Tokens = std::span<const Token>;

class Lexer {
 public:
  Lexer(std::string_view source, const Syntax& syntax) : source_(source), syntax_(syntax) {}

  std::optional<Token> next();

 private:
  std::pair<Token::Kind, std::size_t> measure(std::string_view rest) const;

  std::string_view source_;
  Syntax syntax_;
  Token last_;
};

// All but the comments.
std::vector<Token> tokenize(std::string_view source, const Syntax& syntax);

// The tokens that start on each line, if any do.
std::vector<Tokens> by_line(Tokens tokens);

bool begins_with(Tokens tokens, std::initializer_list<std::string_view> texts);
bool has_token(Tokens tokens, std::string_view text);

// For searches in the text, in which comments are spaces. Offsets agree with the source's.
struct Code {
  std::string text;
  std::string bare;  // the insides of literals are spaces too
  Syntax syntax;

  std::vector<Token> tokens() const { return tokenize(text, syntax); }
};
Code without_comments(std::string_view source, const Syntax& syntax);

// Makes that part spaces, but for its line ends.
void blank(std::string& text, std::size_t from, std::size_t to);

// Whether the name stands before an opening bracket in bare code.
bool has_call(std::string_view bare, std::string_view name);

}  // namespace gavel
