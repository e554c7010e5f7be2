#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "generator/common/random.hpp"

namespace gavel {

inline constexpr int kMinSize = 1;
inline constexpr int kMaxSize = 100;

struct Generated {
  std::string input;
  // The answer that the input was built around. Empty if the generator knows none.
  std::string answer;
};

// A named family of inputs.
struct Profile {
  std::string_view name;
  std::string_view description;
  Generated (*generate)(Random& random, int size);
};

// `low` at size 1 and `high` at size 100. It first grows by one every three sizes, so that the sizes which a stress
// test tries first stay small enough to read, and then by the fourth power of the size.
inline int scale(int size, int low, int high) {
  constexpr std::int64_t kSteps = kMaxSize - kMinSize;
  const std::int64_t step = size - kMinSize;
  const std::int64_t span = std::int64_t{high} - low;
  const std::int64_t gentle = std::min(span, (step + 2) / 3);
  const std::int64_t steep = (span - gentle) * step * step * step * step / (kSteps * kSteps * kSteps * kSteps);
  return static_cast<int>(low + gentle + steep);
}

}  // namespace gavel
