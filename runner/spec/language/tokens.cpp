#include "runner/spec/language/tokens.hpp"

#include <algorithm>
#include <array>

namespace gavel::spec {
namespace {

// What is typed, and the symbol that it is. The first are as they come when pasted from a statement.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kLongSymbols{{{"\xE2\x89\xA4", "<="},
                                                                                      {"\xE2\x89\xA5", ">="},
                                                                                      {"\xE2\x89\xA0", "!="},
                                                                                      {"\xE2\x88\x92", "-"},
                                                                                      {"\xC3\x97", "*"},
                                                                                      {"\xC2\xB7", "*"},
                                                                                      {"\xE2\x8B\x85", "*"},
                                                                                      {"..", ".."},
                                                                                      {"<=", "<="},
                                                                                      {">=", ">="},
                                                                                      {"==", "=="},
                                                                                      {"!=", "!="},
                                                                                      {"&&", "&&"},
                                                                                      {"||", "||"}}};

bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

class Lexer {
 public:
  Lexer(std::string_view source, Language language) : source_(source), has_lines_(language == Language::spec) {
    if (accept("\xEF\xBB\xBF")) place_.column = 1;
  }

  std::vector<Token> all() {
    std::vector<Token> tokens;
    while (true) {
      std::optional<Token> line_break = skip_blanks();
      if (at_ == source_.size()) break;
      if (line_break && !tokens.empty()) tokens.push_back(std::move(*line_break));
      Token token{Token::Kind::symbol, "", place_, at_, at_, indent_};
      read(token);
      token.end = at_;
      tokens.push_back(std::move(token));
      after_token_ = place_;
    }
    tokens.push_back({Token::Kind::end, "", after_token_, at_, at_, -1});
    return tokens;
  }

 private:
  char peek() const { return at_ < source_.size() ? source_[at_] : '\0'; }

  char take() {
    const char c = source_[at_++];
    if (c == '\n') place_ = {place_.line + 1, 0};
    if ((c & 0xC0) != 0x80) ++place_.column;
    return c;
  }

  bool accept(std::string_view text) {
    if (source_.substr(at_, text.size()) != text) return false;
    for (std::size_t i = 0; i < text.size(); ++i) take();
    return true;
  }

  int take_spaces() {
    for (int width = 0;;) {
      if (accept("\t")) {
        width += 4 - width % 4;
      } else if (accept(" ") || accept("\xC2\xA0")) {
        ++width;
      } else {
        return width;
      }
    }
  }

  std::optional<Token> skip_blanks() {
    std::string mark;
    if (place_.column == 1) indent_ = line_indent_ = take_spaces();
    while (true) {
      take_spaces();
      if (const Place place = place_; accept("#")) {
        if (has_lines_ && source_.find('\n') == source_.npos && source_.find(';', at_) != source_.npos)
          throw Mistake(place, "this comment would hide all that follows its ';', so leave it out");
        while (at_ < source_.size() && peek() != '\n') take();
      } else if (accept("\n")) {
        mark = "\n";
        indent_ = line_indent_ = take_spaces();
      } else if (has_lines_ && accept(";")) {
        if (mark.empty()) mark = ";";
        indent_ = line_indent_ + std::max(take_spaces() - 1, 0);
      } else if (!accept("\r")) {
        break;
      }
    }
    if (mark.empty() || !has_lines_) return std::nullopt;
    return Token{Token::Kind::line_break, mark, after_token_, at_, at_, indent_};
  }

  void read(Token& token) {
    if (starts_name(peek())) {
      token.kind = Token::Kind::name;
      while (starts_name(peek()) || is_decimal_digit(peek())) token.text += take();
    } else if (is_decimal_digit(peek())) {
      token.kind = Token::Kind::number;
      token.text = source_.substr(at_, number_length(source_.substr(at_)));
      accept(token.text);
      refuse_thousands();
      if (!has_lines_ && token.text.find_first_of(".eE") == std::string::npos && accept(".")) token.text += ".0";
    } else if (peek() == '"' || (has_lines_ && peek() == '\'')) {
      token.kind = Token::Kind::string;
      token.text = read_string();
    } else {
      token.text = read_symbol();
    }
  }

  // "1..1,000" would be two fields.
  void refuse_thousands() const {
    const std::string_view next = source_.substr(at_, 5);
    const bool is_group =
        next.size() >= 4 && next[0] == ',' && std::all_of(next.begin() + 1, next.begin() + 4, is_decimal_digit);
    if (has_lines_ && is_group && (next.size() == 4 || !is_decimal_digit(next[4]))) {
      throw Mistake(place_, "write a number without commas, or put a space after this one");
    }
  }

  std::string read_symbol() {
    for (const auto& [typed, symbol] : kLongSymbols) {
      if (accept(typed)) return std::string(symbol);
    }
    if (peek() > ' ' && peek() <= '~') return {take()};
    throw Mistake(place_, "this character has no meaning here; names are in the letters a to z");
  }

  std::string read_string() {
    const Place start = place_;
    const char quote = take();
    std::string text;
    while (!accept({&quote, 1})) {
      if (at_ == source_.size() || (has_lines_ && peek() == '\n')) throw Mistake(start, "this quote is not closed");
      text += accept("\\") ? read_escape(quote) : std::string(1, take());
    }
    return text;
  }

  // A backslash before anything else stands for itself.
  std::string read_escape(char quote) {
    if (peek() == quote || peek() == '\\') return {take()};
    if (has_lines_) return "\\";
    if (accept("\n") || accept("\r\n")) return "";
    if (const std::size_t which = std::string_view("ntrbf").find(peek()); which != std::string_view::npos) {
      take();
      return {"\n\t\r\b\f"[which]};
    }
    int code = 0;
    int digits = 0;
    for (; digits < 3 && peek() >= '0' && peek() <= '7'; ++digits) code = code * 8 + (take() - '0');
    if (code > 255) throw Mistake(place_, "an octal escape ends at \\377");
    return {digits == 0 ? '\\' : static_cast<char>(code)};
  }

  std::string_view source_;
  bool has_lines_;
  std::size_t at_ = 0;
  Place place_{1, 1};
  Place after_token_{1, 1};
  int line_indent_ = 0;
  int indent_ = 0;
};

}  // namespace

Tokens::Tokens(std::string_view source, Language language) : source_(source) {
  if (source.size() > kLongestSource) throw Mistake({1, 1}, "a description may have 256 KiB at most");
  tokens_ = Lexer(source, language).all();
}

const Token& Tokens::next() {
  const Token& token = peek();
  at = std::min(at + 1, tokens_.size() - 1);
  return token;
}

bool Tokens::is(std::string_view text, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Token::Kind::name || token.kind == Token::Kind::symbol) && token.text == text;
}

bool Tokens::accept(std::string_view text) {
  if (!is(text)) return false;
  next();
  return true;
}

void Tokens::expect(std::string_view text) {
  if (!accept(text)) expected("'" + std::string(text) + "'");
}

const Token& Tokens::expect(Token::Kind kind, const std::string& what) {
  if (peek().kind != kind) expected(what);
  return next();
}

void Tokens::expected(const std::string& what) const {
  const Token& token = peek();
  std::string found = for_message(Value::of_text(token.text));
  if (token.kind != Token::Kind::string) found = "'" + token.text.substr(0, 40) + "'";
  if (token.kind == Token::Kind::line_break || token.kind == Token::Kind::end) found = "the end of the line";
  throw Mistake(token.place, "expected " + what + ", but found " + found);
}

std::string Tokens::source_from(std::size_t first) const {
  std::string text(source_.substr(tokens_[first].start, tokens_[at - 1].end - tokens_[first].start));
  std::replace_if(text.begin(), text.end(), [](char c) { return c >= 0 && c < ' '; }, ' ');
  return text;
}

}  // namespace gavel::spec
