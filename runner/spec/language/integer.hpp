#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::spec {

// A whole number of any length. Reading and printing one take linear time.
class Integer {
 public:
  // Less than this in size is small, so that the sum of two fits in 64 bits.
  static constexpr std::int64_t kLarge = 4'000'000'000'000'000'000;

  Integer(std::int64_t value = 0) : small_(value) {
    if (value >= kLarge || value <= -kLarge) widen();
  }
  // Digits, after an optional minus.
  static Integer parse(std::string_view text);
  static Integer power_of_ten(std::size_t exponent);

  // As an assignment, but without a temporary. The value is small.
  void set_small(std::int64_t value) {
    small_ = value;
    if (limbs_) limbs_.reset();
  }

  bool is_small() const { return !limbs_; }
  // The value, or kLarge with its sign.
  std::int64_t clamped() const { return small_; }
  int sign() const { return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0); }
  std::size_t digits() const;
  std::string text() const;

  friend int compare(const Integer& a, const Integer& b) {
    if (a.small_ != b.small_) return a.small_ < b.small_ ? -1 : 1;
    return a.is_small() ? 0 : compare_large(a, b);
  }
  friend Integer operator+(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? Integer(a.small_ + b.small_) : add(a, b);
  }
  friend Integer operator-(Integer a) {
    a.small_ = -a.small_;
    return a;
  }
  friend Integer operator*(const Integer& a, const Integer& b);
  // Rounds towards zero. `b` is not zero.
  friend Integer operator/(const Integer& a, const Integer& b);

 private:
  using Limbs = std::vector<std::int64_t>;  // of nine digits each, the lowest first

  static Integer from_limbs(Limbs limbs, bool negative);
  static int compare_large(const Integer& a, const Integer& b);
  static Integer add(const Integer& a, const Integer& b);
  Limbs limbs() const;
  void widen();

  std::int64_t small_;
  std::shared_ptr<const Limbs> limbs_;
};

inline Integer operator-(const Integer& a, const Integer& b) { return a + -b; }
inline Integer operator%(const Integer& a, const Integer& b) { return a - a / b * b; }
inline bool operator==(const Integer& a, const Integer& b) { return compare(a, b) == 0; }
inline bool operator!=(const Integer& a, const Integer& b) { return compare(a, b) != 0; }
inline bool operator<(const Integer& a, const Integer& b) { return compare(a, b) < 0; }
inline bool operator>(const Integer& a, const Integer& b) { return compare(a, b) > 0; }
inline bool operator<=(const Integer& a, const Integer& b) { return compare(a, b) <= 0; }
inline bool operator>=(const Integer& a, const Integer& b) { return compare(a, b) >= 0; }
inline Integer magnitude(const Integer& a) { return a.sign() < 0 ? -a : a; }

}  // namespace gavel::spec
