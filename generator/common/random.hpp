#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace gavel {

// SplitMix64, with its own ranges and shuffle, because those of <random> differ between standard libraries.
//
// For a seed to give the same bytes everywhere, callers must not draw twice in one expression or argument list (the
// order is unspecified), nor depend on floating point, the order of a hash table, or how std::sort breaks ties.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // From `low` to `high`, both included. The bias of the remainder is below 2^-32.
  int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
  }

  // From 0 to `count` - 1.
  int below(std::size_t count) { return static_cast<int>(next() % count); }

  bool percent(int chance) { return below(100) < chance; }

  template <typename Items>
  typename Items::value_type pick(const Items& items) {
    return items[below(items.size())];
  }

  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  template <typename Items>
  void shuffle(Items& items) {
    for (std::size_t count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace gavel
