#include "solvers/pusher/plain.hpp"

#include <array>
#include <string>
#include <vector>

namespace pusher {
namespace {

struct PlainSearch {
  int rows;
  int columns;
  std::vector<int> grid;
  std::string moves;

  bool inside(int row, int column) const { return row >= 0 && row < rows && column >= 0 && column < columns; }
  int& at(int row, int column) { return grid[row * columns + column]; }

  bool clears(int row, int column, int blocks) {
    constexpr std::array<int, 4> kRowStep{-1, 1, 0, 0};
    constexpr std::array<int, 4> kColumnStep{0, 0, -1, 1};
    if (blocks == 0) return true;
    for (int way = 0; way < 4; ++way) {
      int r = row + kRowStep[way];
      int c = column + kColumnStep[way];
      if (!inside(r, c) || at(r, c) > 0) continue;
      while (inside(r, c) && at(r, c) == 0) {
        r += kRowStep[way];
        c += kColumnStep[way];
      }
      if (!inside(r, c)) continue;

      const int pile = at(r, c);
      const bool stays = inside(r + kRowStep[way], c + kColumnStep[way]);
      at(r, c) = 0;
      if (stays) at(r + kRowStep[way], c + kColumnStep[way]) += pile - 1;
      moves += "UDLR"[way];
      if (clears(r, c, blocks - (stays ? 1 : pile))) return true;
      moves.pop_back();
      if (stays) at(r + kRowStep[way], c + kColumnStep[way]) -= pile - 1;
      at(r, c) = pile;
    }
    return false;
  }
};

}  // namespace

std::optional<Answer> solve_plain(const Board& board) {
  PlainSearch search{board.rows, board.columns, board.heights, ""};
  const int blocks = count_blocks(board);
  for (int row = 0; row < board.rows; ++row) {
    for (int column = 0; column < board.columns; ++column) {
      if (search.at(row, column) == 0 && search.clears(row, column, blocks)) return Answer{{row, column}, search.moves};
    }
  }
  return std::nullopt;
}

}  // namespace pusher
