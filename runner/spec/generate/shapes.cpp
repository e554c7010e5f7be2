#include "runner/spec/generate/shapes.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace gavel::spec {
namespace {

using Shape = NumberShape::Kind;

int bit_count(std::int64_t value) {
  int bits = 0;
  for (; value > 0; value /= 2) ++bits;
  return bits;
}

// A power of two or ten, or a square; or a neighbour of one.
std::int64_t round_number(std::int64_t largest, Random& random) {
  const int bits = bit_count(largest);
  std::int64_t value = 1;
  const int family = random.below(5);
  if (family == 0) {
    for (int zeros = random.between(0, bits * 3 / 10); zeros > 0; --zeros) value *= 10;
  } else if (family == 1) {
    value = uniform(random, 1, std::int64_t{1} << (std::max(bits - 1, 0) / 2));
    value *= value;
  } else {
    value <<= family == 2 && bits > 32 ? random.pick({31, 32, 53}) : random.between(0, std::max(bits - 1, 0));
  }
  return value + random.between(-1, 1);
}

std::int64_t from_earlier(const std::vector<std::int64_t>& earlier, Random& random) {
  const std::size_t back = random.percent(40) ? 0 : random.below(earlier.size());
  const std::int64_t value = earlier[earlier.size() - 1 - back];
  const std::int64_t other = random.pick(earlier);
  return random.pick({value, value, value, value + 1, value - 1, -value, value + other, value - other});
}

}  // namespace

std::int64_t uniform(Random& random, std::int64_t low, std::int64_t high) {
  return low + static_cast<std::int64_t>(random.next() % (static_cast<std::uint64_t>(high - low) + 1));
}

std::int64_t span_at(std::int64_t span, int size) {
  if (size >= 100 || span <= 0) return span;
  if (size <= 1) return 0;
  // A logarithm in hundredths of a bit, with straight lines between the powers of two.
  const int bits = bit_count(span) - 1;
  const std::int64_t power = std::int64_t{1} << bits;
  const std::int64_t scaled = (100 * bits + (Integer(span - power) * 100 / power).clamped()) * size / 100;
  const std::int64_t grown = (Integer(std::int64_t{1} << (scaled / 100)) * (100 + scaled % 100) / 100).clamped();
  return std::min(span, std::max<std::int64_t>(grown, size / 2));
}

NumberShape::Kind NumberShape::any_kind(Random& random) {
  if (random.percent(45)) return random.pick({Kind::uniform, Kind::uniform, Kind::tiny, Kind::tiny, Kind::mixed});
  return static_cast<Kind>(random.below(static_cast<int>(Kind::mixed)));
}

NumberShape::NumberShape(Kind kind, std::int64_t count, Random& random)
    : kind_(kind),
      count_(std::max<std::int64_t>(count, 1)),
      width_(random.pick({1, 2, 2, 3, 4, 6, 10, 30})),
      outlier_(count > 1 && random.percent(25) ? uniform(random, 0, count - 1) : -1),
      is_steep_(random.percent(50)) {}

std::int64_t NumberShape::next(std::int64_t low, std::int64_t high, std::int64_t pass,
                               const std::vector<std::int64_t>& earlier, Random& random) {
  const auto single = [&] { return static_cast<Kind>(random.below(static_cast<int>(Kind::constant))); };
  const bool remembers = kind_ == Kind::constant || kind_ == Kind::periodic || kind_ == Kind::window;
  const std::size_t period = kind_ == Kind::periodic ? 2 + width_ % 3 : 1;
  while (remembers && own_.size() < period) {
    const Kind kind = single();
    own_.push_back(of_kind(kind == Kind::window ? Kind::uniform : kind, low, high, pass, earlier, random));
  }
  Kind kind = kind_ == Kind::mixed || pass == outlier_ ? single() : kind_;
  if (kind == Kind::window && own_.empty()) kind = Kind::tiny;
  return std::clamp(of_kind(kind, low, high, pass, earlier, random), low, high);
}

std::int64_t NumberShape::of_kind(Kind kind, std::int64_t low, std::int64_t high, std::int64_t pass,
                                  const std::vector<std::int64_t>& earlier, Random& random) {
  const auto around = [&](std::int64_t centre, std::int64_t reach) {
    centre = std::clamp(centre, low, high);
    return uniform(random, std::max(low, centre - reach), std::min(high, centre + reach));
  };
  const std::int64_t largest = std::max(std::abs(low), std::abs(high));
  std::int64_t value = 0;
  switch (kind) {
    case Shape::tiny:
      return around(0, width_);
    case Shape::window:
      return around(own_[0], width_);
    case Shape::lowest:
      return low;
    case Shape::highest:
      return high;
    case Shape::near_highest:
      return around(high, is_steep_ ? (high - low) / 8 : width_);
    case Shape::bounds:
      return random.pick({low, low, low + 1, high - 1, high, high, around(0, 1)});
    case Shape::any_length:
      return around(0, largest >> random.between(0, bit_count(largest)));
    case Shape::constant:
    case Shape::periodic:
      return own_[pass % own_.size()];
    case Shape::rising:
      return on_slope(low, high, pass, random);
    case Shape::falling:
      return on_slope(low, high, std::max<std::int64_t>(count_ - 1 - pass, 0), random);
    case Shape::round:
      value = round_number(largest, random);
      if (low < 0 && random.percent(50)) value = -value;
      break;
    case Shape::earlier:
      if (!earlier.empty()) value = from_earlier(earlier, random);
      break;
    default:
      return uniform(random, low, high);
  }
  return value >= low && value <= high ? value : uniform(random, low, high);
}

// In steps of one from near zero, or else across the whole range.
std::int64_t NumberShape::on_slope(std::int64_t low, std::int64_t high, std::int64_t pass, Random& random) const {
  pass = std::min(pass, count_ - 1);
  const std::int64_t span = high - low + 1;
  if (span <= count_) return low + pass * span / count_;
  if (!is_steep_) return std::clamp<std::int64_t>(1, low, high - count_ + 1) + pass;
  return low + pass * (span / count_) + uniform(random, 0, span / count_ - 1);
}

Integer long_number(std::int64_t digits, Random& random) {
  std::string text = TextShape(random.percent(30) ? "09" : "0123456789", random).next(digits, "", random);
  if (text[0] == '0') text[0] = '1';
  return Integer::parse(text);
}

TextShape::TextShape(std::string letters, Random& random)
    : all_(std::move(letters)),
      letters_(all_),
      kind_(random.percent(25) ? Kind::uniform : static_cast<Kind>(random.below(static_cast<int>(Kind::count)))),
      rarity_(random.pick({3, 10, 20, 35})) {
  const int order = random.below(3);
  if (order == 0) random.shuffle(letters_);
  if (order == 1) std::swap(letters_[std::min<std::size_t>(1, all_.size() - 1)], letters_.back());
  letters_.resize(std::min<std::size_t>(letters_.size(), random.pick({1, 2, 2, 2, 3, 3, 5, 256, 256, 256})));
  if (kind_ == Kind::skewed) random.shuffle(letters_);
}

std::string TextShape::plain(std::size_t length, Random& random) const {
  std::string text(length, letters_[0]);
  for (std::size_t i = 0; i < length; ++i) {
    const bool is_free = (kind_ != Kind::skewed && kind_ != Kind::runs) || random.percent(rarity_);
    if (is_free || (kind_ == Kind::runs && i == 0)) {
      text[i] = random.pick(letters_);
    } else if (kind_ == Kind::runs) {
      text[i] = text[i - 1];
    }
  }
  return text;
}

// As brackets that match are.
std::string TextShape::nested(std::size_t length, Random& random) const {
  std::string text;
  std::string closing;
  while (text.size() < length) {
    const std::size_t left = length - text.size();
    if (closing.empty() || (left > closing.size() + 1 && random.percent(50))) {
      const std::size_t pair = 2 * static_cast<std::size_t>(random.below((all_.size() + 1) / 2));
      text += all_[pair];
      closing += all_[std::min(pair + 1, all_.size() - 1)];
    } else {
      text += closing.back();
      closing.pop_back();
    }
  }
  return text;
}

// A piece of the earlier string, repeated if need be.
std::string TextShape::echo(std::size_t length, std::string_view earlier, Random& random) const {
  std::string text = plain(length, random);
  if (earlier.empty() || length == 0) return text;
  const std::size_t start =
      earlier.size() > length && random.percent(60) ? random.below(earlier.size() - length + 1) : 0;
  const std::size_t changed = random.below(2 * length);
  for (std::size_t i = 0; i < length; ++i) {
    const char letter = earlier[(start + i) % earlier.size()];
    if (i != changed && all_.find(letter) != std::string::npos) text[i] = letter;
  }
  return text;
}

std::string TextShape::next(std::size_t length, std::string_view earlier, Random& random) {
  if (kind_ == Kind::nested) return nested(length, random);
  if (kind_ == Kind::echo || (length > 1 && !earlier.empty() && random.percent(10)))
    return echo(length, earlier, random);
  std::string text = plain(length, random);
  if (kind_ == Kind::sorted || kind_ == Kind::reversed) std::sort(text.begin(), text.end());
  if (kind_ == Kind::reversed) std::reverse(text.begin(), text.end());
  if (kind_ == Kind::palindrome) std::copy_n(text.begin(), length / 2, text.rbegin());
  if (kind_ == Kind::periodic) {
    for (std::size_t period = random.between(1, 5), i = period; i < length; ++i) text[i] = text[i - period];
  }
  if (kind_ == Kind::fibonacci) {
    text = {letters_.front(), letters_.back()};
    for (std::size_t shorter = 1; text.size() < length;) text += text.substr(0, std::exchange(shorter, text.size()));
    text.resize(length);
  }
  // One letter out of line defeats many shortcuts.
  if (length > 2 && random.percent(20)) {
    const std::size_t at = random.pick<std::size_t>({0, length - 1, static_cast<std::size_t>(random.below(length))});
    text[at] = random.pick(all_);
  }
  return text;
}

}  // namespace gavel::spec
