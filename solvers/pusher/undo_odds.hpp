// How surprising a move is, if the board was made by backward play. A surprise is -ln(chance), in units of 1/kNat.
//
// Backward play picks a cell in the lane of the next move, and a direction in which to undo a push there. Nine times
// in ten it takes back a whole neighbouring pile, if it can. So the play that made a board seldom merges piles, and
// seldom takes a last block where there was such a pile to take back. Other plays do both all the time.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "solvers/pusher/position.hpp"

namespace pusher::retrace {

// A small board whose piles stay within a letter's height, so that a position is quick to copy.
struct Lean : search::Small {
  template <int kMost>
  struct Counts : std::array<std::uint8_t, kMost> {
    explicit Counts(int /*cells*/) : std::array<std::uint8_t, kMost>{} {}
  };
};
using Position = search::Position<Lean>;
using Mask = Lean::Mask;
using search::Push;

inline constexpr int kNat = 64;

enum class Manner {
  Towers,      // Looks along the whole lane for a pile to take back.
  ShortWalks,  // Goes on to each further cell with a chance of 4 in 5, and looks only there.
};

// Up to four undos for each cell of a lane.
inline const std::array<int, 4 * kMaxSide> kLog = [] {
  std::array<int, 4 * kMaxSide> logs{};
  for (int n = 1; n < 4 * kMaxSide; ++n) logs[n] = static_cast<int>(std::lround(kNat * std::log(n)));
  return logs;
}();

// Whether backward play, which keeps off the border, can have undone this move.
inline bool is_undoable(const Position& position, const Push& push) {
  if (push.height <= 1) return push.height == 1;
  return search::to_edge(push.behind, position.rows, position.columns) > 0 &&
         position.height(push.behind) + push.rest <= kMaxLetter;
}

// __builtin_popcount would be a library call on plain x86-64.
inline int count_bits(std::uint64_t a, std::uint64_t b = 0) {
  const auto by_nibble = [](std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    return (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  };
  const std::uint64_t sum = by_nibble(a) + by_nibble(b);
  const std::uint64_t by_byte = (sum & 0x0f0f0f0f0f0f0f0fU) + (sum >> 4 & 0x0f0f0f0f0f0f0f0fU);
  return static_cast<int>(by_byte * 0x0101010101010101U >> 56);
}

// A set of undos in one line: for each of four directions, a bit for each cell.
class Undos {
 public:
  Undos(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d)
      : along_(a << 32 | b), across_(c << 32 | d) {}

  int count(Mask cells) const { return count_bits(along_ & cells * kTwice, across_ & cells * kTwice); }
  Mask cells() const { return static_cast<Mask>(along_ | across_ | (along_ | across_) >> 32); }

 private:
  static constexpr std::uint64_t kTwice = 0x100000001U;

  std::uint64_t along_;
  std::uint64_t across_;
};

// The pusher's row or column, as backward play sees it.
struct Line {
  Mask piles;
  int pusher;
  Undos undos;       // Those with two free cells to come from.
  Undos onto_piles;  // Those of them with a pile to take back.
};

template <bool kVertical>
inline Line pushers_line(const Position& position) {
  const auto& lines = kVertical ? position.in_column : position.in_row;
  const int line = kVertical ? position.pusher.column : position.pusher.row;
  const int last_line = (kVertical ? position.columns : position.rows) - 2;
  const Mask inside = (Mask{1} << ((kVertical ? position.rows : position.columns) - 1)) - 2;
  const auto free = [&](int index) { return index >= 1 && index <= last_line ? inside & ~lines[index] : 0; };
  const Mask here = free(line);
  const Mask a = here & here << 1 & here << 2;
  const Mask b = here & here >> 1 & here >> 2;
  const Mask c = here & free(line - 1) & free(line - 2);
  const Mask d = here & free(line + 1) & free(line + 2);
  return {lines[line], kVertical ? position.pusher.row : position.pusher.column, Undos(a, b, c, d),
          Undos(a & lines[line] >> 1, b & lines[line] << 1, c & lines[line + 1], d & lines[line - 1])};
}

// The surprise of `last`, which led to `position`, given that the next move goes along `line` to the place `pile`.
inline int surprise(const Position& position, const Push& last, const Line& line, int pile, Manner manner) {
  const Mask here = Mask{1} << line.pusher;
  const int first = search::highest_bit((line.piles & (here - 1)) | 1) + 1;
  const int end = search::lowest_bit((line.piles & ~(here - 1)) | Mask{1} << kMaxSide);
  // The cells from which that move can start.
  const Mask lane = ((Mask{1} << end) - (Mask{1} << first)) & ~(Mask{7} << (pile - 1));
  int walk = 0;
  if (manner == Manner::ShortWalks) {
    const Mask stops = line.undos.cells() & lane & ~here;
    const Mask passed = stops & (pile > line.pusher ? ~(here - 1) : here - 1);
    walk = count_bits(passed) * (kLog[5] - kLog[4]) + (passed == stops ? 0 : kLog[5]);
  }
  const Mask searched = manner == Manner::Towers ? lane : here;
  const int undos = line.undos.count(searched);
  const int onto_piles = line.onto_piles.count(searched);
  const int behind = position.height(last.behind);
  if (onto_piles == 0) return walk + kLog[undos];
  if (last.rest > 0 && last.rest == behind) return walk + kLog[onto_piles];
  return walk + kLog[10] + kLog[undos] + kLog[behind + 1];
}

}  // namespace pusher::retrace
