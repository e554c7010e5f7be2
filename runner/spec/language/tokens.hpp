#pragma once

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

enum class Language { spec, checktestdata };

struct Token {
  enum class Kind { name, number, string, symbol, line_break, end };

  Kind kind = Kind::end;
  std::string text;  // of a string, without its quotes and escapes
  Place place;
  std::size_t start = 0;  // in the source
  std::size_t end = 0;
  int indent = 0;  // of the line that it is on. After a ';', each space but the first adds to that.
};

// A description's tokens, and a place among them. Only our own language has line breaks: one, "\n" or ";", between each
// two lines that are not blank. Every failure is a Mistake.
class Tokens {
 public:
  static constexpr std::size_t kLongestSource = std::size_t{256} * 1024;

  Tokens(std::string_view source, Language language);

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at + ahead, tokens_.size() - 1)]; }
  const Token& next();
  // Whether that token is this name or symbol.
  bool is(std::string_view text, std::size_t ahead = 0) const;
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect(Token::Kind kind, const std::string& what);
  // "expected <what>, but found ..."
  [[noreturn]] void expected(const std::string& what) const;
  // The source from that token up to the next one.
  std::string source_from(std::size_t first) const;

  std::size_t at = 0;

 private:
  std::string_view source_;
  std::vector<Token> tokens_;
};

}  // namespace gavel::spec
