#pragma once

#include <optional>

#include "runner/spec/language/integer.hpp"

// What variables hold and expressions give. Reals are decimal and exact, so that every machine agrees on them.
namespace gavel::spec {

struct Value {
  enum class Kind { none, integer, real, text };

  Kind kind = Kind::none;
  int scale = 0;                              // a real is `number` over ten to this power
  Integer number;                             // of a text, its length
  std::shared_ptr<const std::string> shared;  // a text; or why there is no value

  Value() = default;
  Value(Integer whole) : kind(Kind::integer), number(std::move(whole)) {}
  static Value truth(bool holds) { return Integer(holds ? 1 : 0); }
  static Value real(Integer units, int scale);
  static Value of_text(std::string text);
  static Value none(std::string why);

  // As an assignment, but quicker for a small number.
  void set(const Integer& whole) {
    kind = Kind::integer;
    scale = 0;
    if (shared) shared.reset();
    whole.is_small() ? number.set_small(whole.clamped()) : void(number = whole);
  }

  bool exists() const { return kind != Kind::none; }
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
  bool is_small_integer() const { return kind == Kind::integer && number.is_small(); }
  bool is_true() const { return number.sign() != 0; }
  std::string_view text() const { return shared ? std::string_view(*shared) : std::string_view(); }

  // A number in units of ten to the power of -`digits`, rounded down or up.
  Integer floor(int digits = 0) const;
  Integer ceiling(int digits = 0) const;
};

// As an input has it. A real keeps all the digits of its scale.
std::string to_text(const Value& value);
// Quoted if it is a text, and cut if it is long.
std::string for_message(const Value& value);
// The same for equal values, and different for others.
std::string to_key(const Value& value);

// The length of the decimal number that `text` starts with, in the form -12.5e3; or 0.
std::size_t number_length(std::string_view text);
// Such a number: an integer if it has neither a point nor an exponent.
Value parse_decimal(std::string_view text);

// A real as a program may print it, such as +.5E-07, cut after 60 decimals. It has no value if it is none, or if its
// exponent is over 400.
Value parse_printed_real(std::string_view token);

// Negative, zero or positive; nothing unless both are numbers or both are texts.
std::optional<int> compare_values(const Value& a, const Value& b);
// `operation` is one of + - * / % ^. Two integers give an integer, rounded towards zero.
Value calculate(char operation, const Value& a, const Value& b);
// As precise as a double.
Value square_root(const Value& value);

// Why a value may not exist though nothing is wrong with it.
inline constexpr const char* kTooLarge = "a number is too large to work with";

}  // namespace gavel::spec
