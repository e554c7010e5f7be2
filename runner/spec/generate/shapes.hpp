#pragma once

#include "generator/common/random.hpp"
#include "runner/spec/language/integer.hpp"

// Sequences of numbers and of letters, in the shapes that programs get wrong. Uniform values find little.
namespace gavel::spec {

// From `low` to `high`, both included. Neither exceeds Integer::kLarge in size.
std::int64_t uniform(Random& random, std::int64_t low, std::int64_t high);

// How much of `span` is open at a size from 1, which opens nothing, to 100. It rises slowly, and then geometrically.
std::int64_t span_at(std::int64_t span, int size);

// The values that one step gives in the passes of one loop.
class NumberShape {
 public:
  enum class Kind {
    uniform,
    tiny,
    window,
    lowest,
    highest,
    near_highest,
    bounds,
    any_length,
    earlier,
    round,
    constant,
    rising,
    falling,
    periodic,
    mixed
  };
  static Kind any_kind(Random& random);

  // `count` is that of the passes.
  NumberShape(Kind kind, std::int64_t count, Random& random);
  // `earlier` holds some of the input's latest numbers.
  std::int64_t next(std::int64_t low, std::int64_t high, std::int64_t pass, const std::vector<std::int64_t>& earlier,
                    Random& random);
  bool is_tiny() const { return kind_ == Kind::tiny || kind_ == Kind::window || kind_ == Kind::constant; }

 private:
  std::int64_t of_kind(Kind kind, std::int64_t low, std::int64_t high, std::int64_t pass,
                       const std::vector<std::int64_t>& earlier, Random& random);
  std::int64_t on_slope(std::int64_t low, std::int64_t high, std::int64_t pass, Random& random) const;

  Kind kind_;
  std::int64_t count_;
  std::int64_t width_;    // of a tiny range, or of a period
  std::int64_t outlier_;  // the pass that breaks the shape, or -1
  bool is_steep_;
  std::vector<std::int64_t> own_;  // the first values
};

// A number of this many digits, such as 99...9.
Integer long_number(std::int64_t digits, Random& random);

// The strings that one step gives in the passes of one loop.
class TextShape {
 public:
  TextShape(std::string letters, Random& random);
  // `earlier` is the input's latest string.
  std::string next(std::size_t length, std::string_view earlier, Random& random);

 private:
  enum class Kind { uniform, skewed, runs, periodic, palindrome, sorted, reversed, fibonacci, echo, nested, count };

  std::string plain(std::size_t length, Random& random) const;
  std::string nested(std::size_t length, Random& random) const;
  std::string echo(std::size_t length, std::string_view earlier, Random& random) const;

  std::string all_;
  std::string letters_;  // those in use
  Kind kind_;
  int rarity_;  // in percent, how often a letter is not the usual one
};

}  // namespace gavel::spec
