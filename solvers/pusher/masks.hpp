// A bit for each cell of a line, and the two sizes of board that the searches are compiled for.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "checker/pusher/board.hpp"

namespace pusher::search {

// An unsigned number of 128 bits, which 32-bit compilers lack.
struct WideMask {
  std::uint64_t low;
  std::uint64_t high;

  constexpr WideMask(std::uint64_t low_bits = 0, std::uint64_t high_bits = 0) : low(low_bits), high(high_bits) {}

  friend bool operator==(WideMask a, WideMask b) { return a.low == b.low && a.high == b.high; }
  friend bool operator!=(WideMask a, WideMask b) { return !(a == b); }
  friend WideMask operator~(WideMask a) { return {~a.low, ~a.high}; }
  friend WideMask operator&(WideMask a, WideMask b) { return {a.low & b.low, a.high & b.high}; }
  friend WideMask operator|(WideMask a, WideMask b) { return {a.low | b.low, a.high | b.high}; }
  friend WideMask operator-(WideMask a, std::uint64_t b) { return {a.low - b, a.high - (a.low < b ? 1 : 0)}; }
  friend WideMask operator<<(WideMask a, int by) {
    return by >= 64 ? WideMask(0, a.low << (by - 64)) : WideMask(a.low << by, a.high << by | a.low >> 1 >> (63 - by));
  }
  friend WideMask operator>>(WideMask a, int by) {
    return by >= 64 ? WideMask(a.high >> (by - 64)) : WideMask(a.low >> by | a.high << 1 << (63 - by), a.high >> by);
  }
  WideMask& operator&=(WideMask b) { return *this = *this & b; }
  WideMask& operator|=(WideMask b) { return *this = *this | b; }
  WideMask& operator^=(WideMask b) { return *this = {low ^ b.low, high ^ b.high}; }
};

inline int lowest_bit(std::uint32_t mask) { return __builtin_ctz(mask); }
inline int highest_bit(std::uint32_t mask) { return 31 - __builtin_clz(mask); }
inline int lowest_bit(WideMask mask) {
  return mask.low != 0 ? __builtin_ctzll(mask.low) : 64 + __builtin_ctzll(mask.high);
}
inline int highest_bit(WideMask mask) {
  return mask.high != 0 ? 127 - __builtin_clzll(mask.high) : 63 - __builtin_clzll(mask.low);
}

// The boards of the test data. Nothing is allocated for them.
struct Small {
  using Mask = std::uint32_t;
  static constexpr int kSide = kMaxSide;
  static constexpr int kMaskBits = 32;
  static constexpr int kMoreThanAllBlocks = 1 << 16;

  // A count of blocks for each of at most `kMost` cells.
  template <int kMost>
  struct Counts : std::array<std::uint16_t, kMost> {
    explicit Counts(int /*cells*/) : std::array<std::uint16_t, kMost>{} {}
  };
};

struct Large {
  using Mask = WideMask;
  static constexpr int kSide = kLargestSide;
  static constexpr int kMaskBits = 128;
  static constexpr int kMoreThanAllBlocks = 1 << 20;

  template <int kMost>
  using Counts = std::vector<int>;
};

inline bool is_small(const Board& board) { return board.rows <= Small::kSide && board.columns <= Small::kSide; }

}  // namespace pusher::search
