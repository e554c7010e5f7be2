#include "runner/spec/language/integer.hpp"

#include <algorithm>
#include <cstdlib>

namespace gavel::spec {
namespace {

constexpr std::int64_t kLimb = 1'000'000'000;
constexpr std::size_t kLimbDigits = 9;
using LimbList = std::vector<std::int64_t>;

// Brings every limb into its range. The whole must not be negative.
LimbList carried(LimbList limbs) {
  std::int64_t carry = 0;
  for (std::int64_t& limb : limbs) {
    limb += carry;
    carry = limb / kLimb - static_cast<int>(limb % kLimb < 0);
    limb -= carry * kLimb;
  }
  if (carry > 0) limbs.push_back(carry);
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  return limbs;
}

int compare_limbs(const LimbList& a, const LimbList& b) {
  if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
  const auto [left, right] = std::mismatch(a.rbegin(), a.rend(), b.rbegin());
  if (left == a.rend()) return 0;
  return *left < *right ? -1 : 1;
}

// a + factor * b
LimbList plus_multiple(LimbList a, const LimbList& b, std::int64_t factor) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t i = 0; i < b.size(); ++i) a[i] += factor * b[i];
  return carried(std::move(a));
}

// The quotient, which must be less than one limb.
std::int64_t quotient_limb(const LimbList& rest, const LimbList& divisor) {
  const auto limb = [&](std::size_t index) { return index < rest.size() ? rest[index] : 0; };
  const std::int64_t top = limb(divisor.size()) * kLimb + limb(divisor.size() - 1);
  std::int64_t low = top / (divisor.back() + 1);
  std::int64_t high = std::min(top / divisor.back(), kLimb - 1);
  while (low < high) {
    const std::int64_t middle = (low + high + 1) / 2;
    if (compare_limbs(plus_multiple({}, divisor, middle), rest) <= 0) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

}  // namespace

Integer Integer::from_limbs(Limbs limbs, bool negative) {
  limbs = carried(std::move(limbs));
  Integer result;
  if (limbs.size() > 3 || (limbs.size() == 3 && limbs[2] >= kLarge / kLimb / kLimb)) {
    result.small_ = kLarge;
    result.limbs_ = std::make_shared<const Limbs>(std::move(limbs));
  } else {
    for (auto limb = limbs.rbegin(); limb != limbs.rend(); ++limb) result.small_ = result.small_ * kLimb + *limb;
  }
  return negative ? -result : result;
}

// Not in the constructor, which is then short enough to be inlined.
void Integer::widen() { *this = parse(std::to_string(small_)); }

Integer::Limbs Integer::limbs() const {
  if (limbs_) return *limbs_;
  Limbs limbs;
  for (std::int64_t rest = std::abs(small_); rest > 0; rest /= kLimb) limbs.push_back(rest % kLimb);
  return limbs;
}

Integer Integer::parse(std::string_view text) {
  const bool negative = text.substr(0, 1) == "-";
  if (negative) text.remove_prefix(1);
  const auto value_of = [](std::string_view digits) {
    std::int64_t value = 0;
    for (const char digit : digits) value = value * 10 + (digit - '0');
    return value;
  };
  if (text.size() <= 2 * kLimbDigits) return negative ? -value_of(text) : value_of(text);
  Limbs limbs;
  while (!text.empty()) {
    const std::size_t length = std::min(text.size(), kLimbDigits);
    limbs.push_back(value_of(text.substr(text.size() - length)));
    text.remove_suffix(length);
  }
  return from_limbs(std::move(limbs), negative);
}

Integer Integer::power_of_ten(std::size_t exponent) { return parse("1" + std::string(exponent, '0')); }

std::size_t Integer::digits() const {
  std::size_t count = limbs_ ? (limbs_->size() - 1) * kLimbDigits + 1 : 1;
  for (std::int64_t rest = limbs_ ? limbs_->back() : std::abs(small_); rest >= 10; rest /= 10) ++count;
  return count;
}

std::string Integer::text() const {
  if (!limbs_) return std::to_string(small_);
  std::string text = std::to_string(sign() * limbs_->back());
  for (auto limb = limbs_->rbegin() + 1; limb != limbs_->rend(); ++limb) {
    text.append(std::to_string(kLimb + *limb), 1, kLimbDigits);
  }
  return text;
}

int Integer::compare_large(const Integer& a, const Integer& b) {
  return a.sign() * compare_limbs(*a.limbs_, *b.limbs_);
}

Integer Integer::add(const Integer& a, const Integer& b) {
  const bool a_is_larger = magnitude(a) >= magnitude(b);
  const Integer& larger = a_is_larger ? a : b;
  const Integer& smaller = a_is_larger ? b : a;
  return from_limbs(plus_multiple(larger.limbs(), smaller.limbs(), a.sign() * b.sign()), larger.sign() < 0);
}

Integer operator*(const Integer& a, const Integer& b) {
  if (a.sign() == 0 || b.sign() == 0) return 0;
  if (std::abs(a.small_) < Integer::kLarge / std::abs(b.small_)) return a.small_ * b.small_;
  const LimbList left = a.limbs();
  const LimbList right = b.limbs();
  LimbList product(left.size() + right.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) {
      const std::int64_t sum = product[i + j] + left[i] * right[j];
      product[i + j] = sum % kLimb;
      product[i + j + 1] += sum / kLimb;
    }
  }
  return Integer::from_limbs(std::move(product), a.sign() != b.sign());
}

Integer operator/(const Integer& a, const Integer& b) {
  if (a.is_small()) return a.small_ / b.small_;
  const LimbList divisor = b.limbs();
  LimbList quotient = a.limbs();
  LimbList rest;
  for (auto limb = quotient.rbegin(); limb != quotient.rend(); ++limb) {
    if (!rest.empty() || *limb != 0) rest.insert(rest.begin(), *limb);
    *limb = quotient_limb(rest, divisor);
    rest = plus_multiple(std::move(rest), divisor, -*limb);
  }
  return Integer::from_limbs(std::move(quotient), a.sign() != b.sign());
}

}  // namespace gavel::spec
