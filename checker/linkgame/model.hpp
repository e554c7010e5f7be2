#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::linkgame {

using Pattern = std::int32_t;

inline constexpr int kMaxCases = 20;
inline constexpr int kMaxSide = 200;
inline constexpr int kMaxTurns = 10000;
inline constexpr Pattern kEmpty = 0;
inline constexpr Pattern kMaxPattern = std::numeric_limits<Pattern>::max();

// A board and the question about it. Rows and columns count from 0 here, and from 1 in the text.
struct Case {
  int rows = 0;
  int columns = 0;
  std::vector<Pattern> cells;  // Row by row.
  int start_row = 0;
  int start_column = 0;
  int max_turns = 0;

  Pattern& at(int row, int column) { return cells[row * columns + column]; }
  Pattern at(int row, int column) const { return cells[row * columns + column]; }
  Pattern pattern() const { return at(start_row, start_column); }
};

// Forgives the layout, but not a broken limit. Throws InputError.
std::vector<Case> parse(std::string_view text);

// In the exact layout of test data.
std::string format(const std::vector<Case>& cases);

}  // namespace gavel::linkgame
