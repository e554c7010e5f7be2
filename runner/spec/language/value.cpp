#include "runner/spec/language/value.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace gavel::spec {
namespace {

constexpr std::size_t kMostDigits = 10'000'000;
// Multiplying and dividing take time in proportion to the product of the lengths.
constexpr std::size_t kMostDigitPairs = 400'000'000;
constexpr int kMostScale = 10'000;
constexpr int kQuotientScale = 40;

Value too_large() { return Value::none(kTooLarge); }

Integer shifted(const Integer& number, int places) {
  if (places == 0 || number.sign() == 0) return number;
  if (places > 18) return Integer::parse(number.text() + std::string(places, '0'));
  std::int64_t factor = 1;
  for (; places > 0; --places) factor *= 10;
  return number * factor;
}

Value with_kind_of(const Value& a, const Value& b, Integer units, int scale) {
  if (scale > kMostScale || units.digits() > kMostDigits) return too_large();
  const bool is_whole = a.kind == Value::Kind::integer && b.kind == Value::Kind::integer;
  return is_whole ? Value(std::move(units)) : Value::real(std::move(units), scale);
}

Value power(Value base, const Value& exponent) {
  if (exponent.kind != Value::Kind::integer || exponent.number.sign() < 0) {
    return Value::none("an exponent must be a whole number, and not negative");
  }
  auto rest = static_cast<std::size_t>(exponent.number.clamped());
  if (rest >= kMostDigits) return too_large();
  if (base.kind == Value::Kind::integer && base.number == 10) return Integer::power_of_ten(rest);
  Value result = with_kind_of(base, base, 1, 0);
  for (; rest > 0 && result.exists(); rest /= 2) {
    if (rest % 2 == 1) result = calculate('*', result, base);
    if (rest > 1) base = calculate('*', base, base);
  }
  return result;
}

Value divide(char operation, const Value& a, const Value& b) {
  if (b.number.sign() == 0) return Value::none("it divides by zero");
  if (a.kind == Value::Kind::integer && b.kind == Value::Kind::integer) {
    return operation == '/' ? a.number / b.number : a.number % b.number;
  }
  if (operation == '%') return Value::none("% needs whole numbers");
  return with_kind_of(a, b, shifted(a.number, b.scale + kQuotientScale) / b.number, a.scale + kQuotientScale);
}

std::size_t digit_run(std::string_view text, std::size_t from) {
  std::size_t end = from;
  while (end < text.size() && text[end] >= '0' && text[end] <= '9') ++end;
  return end - from;
}

}  // namespace

Value Value::real(Integer units, int scale) {
  Value value(std::move(units));
  value.kind = Kind::real;
  value.scale = scale;
  return value;
}

Value Value::of_text(std::string text) {
  Value value(Integer(static_cast<std::int64_t>(text.size())));
  value.kind = Kind::text;
  value.shared = std::make_shared<const std::string>(std::move(text));
  return value;
}

Value Value::none(std::string why) {
  Value value;
  value.shared = std::make_shared<const std::string>(std::move(why));
  return value;
}

Integer Value::floor(int digits) const {
  if (digits >= scale) return shifted(number, digits - scale);
  const Integer unit = Integer::power_of_ten(scale - digits);
  const Integer whole = number / unit;
  return whole * unit > number ? whole - 1 : whole;
}

Integer Value::ceiling(int digits) const { return digits == scale ? number : -real(-number, scale).floor(digits); }

std::string to_text(const Value& value) {
  if (!value.is_number()) return std::string(value.text());
  if (value.scale == 0) return value.number.text();
  std::string digits = magnitude(value.number).text();
  const auto scale = static_cast<std::size_t>(value.scale);
  if (digits.size() <= scale) digits.insert(0, scale + 1 - digits.size(), '0');
  digits.insert(digits.size() - scale, ".");
  return value.number.sign() < 0 ? "-" + digits : digits;
}

std::string for_message(const Value& value) {
  constexpr std::size_t kShown = 40;
  const std::string whole = to_text(value);
  std::string shown;
  for (const char c : whole.substr(0, kShown)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      shown += c;
    } else {
      shown += c == '\n' ? "\\n" : std::string("\\x") + "0123456789abcdef"[byte / 16] + "0123456789abcdef"[byte % 16];
    }
  }
  if (whole.size() > kShown) shown += "...";
  if (value.kind == Value::Kind::text) shown = '"' + shown + '"';
  return whole.size() > kShown ? shown + " (" + std::to_string(whole.size()) + " characters)" : shown;
}

std::string to_key(const Value& value) {
  std::string key = to_text(value);
  if (value.kind == Value::Kind::text) return value.number.text() + '"' + key;
  if (value.scale > 0) key.erase(key.find_last_not_of('0') + 1);
  if (!key.empty() && key.back() == '.') key.pop_back();
  return key + ' ';
}

std::size_t number_length(std::string_view text) {
  const auto is = [&](std::size_t at, char a, char b) { return at < text.size() && (text[at] == a || text[at] == b); };
  std::size_t end = is(0, '-', '-') ? 1 : 0;
  if (digit_run(text, end) == 0) return 0;
  end += digit_run(text, end);
  if (is(end, '.', '.') && digit_run(text, end + 1) > 0) end += 1 + digit_run(text, end + 1);
  const std::size_t exponent = end + (is(end + 1, '-', '+') ? 2 : 1);
  return is(end, 'e', 'E') && digit_run(text, exponent) > 0 ? exponent + digit_run(text, exponent) : end;
}

Value parse_decimal(std::string_view text) {
  if (1 + digit_run(text, 1) == text.size()) return Integer::parse(text);
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, mark));
  std::int64_t scale = 0;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    scale = static_cast<std::int64_t>(digits.size() - point);
  }
  if (mark < text.size()) scale -= Integer::parse(text.substr(mark + (text[mark + 1] == '+' ? 2 : 1))).clamped();
  if (scale > kMostScale || -scale >= static_cast<std::int64_t>(kMostDigits)) return too_large();
  if (scale < 0) digits.append(-scale, '0');
  return Value::real(Integer::parse(digits), static_cast<int>(std::max<std::int64_t>(scale, 0)));
}

Value parse_printed_real(std::string_view token) {
  constexpr std::int64_t kMostDecimalsKept = 60;
  constexpr std::int64_t kLargestExponent = 400;
  const auto take = [&](std::string_view marks) {
    const char mark = !token.empty() && marks.find(token[0]) != std::string_view::npos ? token[0] : '\0';
    token.remove_prefix(mark == '\0' ? 0 : 1);
    return mark;
  };
  const auto take_digits = [&] {
    const std::string_view digits = token.substr(0, digit_run(token, 0));
    token.remove_prefix(digits.size());
    return digits;
  };
  const bool is_negative = take("+-") == '-';
  std::string digits(take_digits());
  const std::string_view decimals = take(".") != '\0' ? take_digits() : "";
  digits += decimals;
  auto scale = static_cast<std::int64_t>(decimals.size());
  if (take("eE") != '\0') {
    const int sign = take("+-") == '-' ? -1 : 1;
    const std::string_view exponent = take_digits();
    if (exponent.empty()) return {};
    scale -= sign * Integer::parse(exponent).clamped();
  }
  if (digits.empty() || !token.empty() || scale < -kLargestExponent) return {};
  const std::int64_t kept = std::clamp<std::int64_t>(scale, 0, kMostDecimalsKept);
  digits.resize(std::max<std::int64_t>(static_cast<std::int64_t>(digits.size()) + kept - scale, 0), '0');
  const Integer units = Integer::parse(digits);
  return Value::real(is_negative ? -units : units, static_cast<int>(kept));
}

Value square_root(const Value& value) {
  if (!value.is_number() || value.number < 0) return Value::none("sqrt() needs a number that is not negative");
  const double root = std::sqrt(std::strtod(to_text(value).c_str(), nullptr));
  if (!std::isfinite(root)) return too_large();
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.16e", root);
  return parse_decimal(digits.data());
}

std::optional<int> compare_values(const Value& a, const Value& b) {
  if (a.kind == Value::Kind::text && b.kind == Value::Kind::text) return a.text().compare(b.text());
  if (!a.is_number() || !b.is_number()) return std::nullopt;
  if (a.scale == b.scale) return compare(a.number, b.number);
  const int scale = std::max(a.scale, b.scale);
  return compare(a.floor(scale), b.floor(scale));
}

Value calculate(char operation, const Value& a, const Value& b) {
  if (a.is_small_integer() && b.is_small_integer()) {
    if (operation == '+') return a.number + b.number;
    if (operation == '-') return a.number - b.number;
    if (operation == '*') return a.number * b.number;
    if (operation == '%' && b.is_true()) return Integer(a.number.clamped() % b.number.clamped());
  }
  if (!a.exists() || !b.exists()) return a.exists() ? b : a;
  if (!a.is_number() || !b.is_number()) return Value::none(std::string(1, operation) + " needs numbers, not strings");
  if (operation == '^') return power(a, b);
  if (operation == '+' || operation == '-') {
    const int scale = std::max(a.scale, b.scale);
    return with_kind_of(a, b, a.floor(scale) + (operation == '+' ? b.floor(scale) : -b.floor(scale)), scale);
  }
  if (a.number.digits() * b.number.digits() > kMostDigitPairs) return too_large();
  return operation == '*' ? with_kind_of(a, b, a.number * b.number, a.scale + b.scale) : divide(operation, a, b);
}

}  // namespace gavel::spec
