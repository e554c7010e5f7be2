// A game position laid out for search: a bit mask per row and per column finds the next pile in one instruction.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/masks.hpp"

namespace pusher::search {

// The cells between `cell` and the nearest edge.
inline int to_edge(Cell cell, int rows, int columns) {
  return std::min({cell.row, cell.column, rows - 1 - cell.row, columns - 1 - cell.column});
}

// Computed, not looked up, so that a tiny board pays for no table.
inline std::uint64_t pile_hash(Cell cell, int height) {
  if (height == 0) return 0;
  const int block = (cell.row >> 5) * 4 + (cell.column >> 5);  // Of 32 by 32 cells.
  const int within = height * 1024 + (cell.row & 31) * 32 + (cell.column & 31);
  std::uint64_t x =
      (static_cast<std::uint64_t>(block) << 32 | static_cast<std::uint64_t>(within)) * 0x9e3779b97f4a7c15U;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

template <typename Size>
struct Position {
  using Mask = typename Size::Mask;

  std::array<Mask, Size::kSide> in_row{};     // Bit c of in_row[r]: a pile stands at row r, column c.
  std::array<Mask, Size::kSide> in_column{};  // The same, transposed.
  std::array<std::uint8_t, Size::kSide> row_count{};
  std::array<std::uint8_t, Size::kSide> column_count{};
  Mask used_rows = 0;
  int rows;
  int columns;
  Cell pusher;
  std::uint64_t hash = 0;  // Of the piles alone.
  typename Size::template Counts<Size::kSide * Size::kSide> heights;

  explicit Position(const Board& board) : rows(board.rows), columns(board.columns), heights(rows * columns) {
    for (const Cell cell : pile_cells(board)) set_height(*this, cell, board[cell]);
  }

  int index(Cell cell) const { return cell.row * columns + cell.column; }
  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns;
  }
  int height(Cell cell) const { return heights[index(cell)]; }
  bool cleared() const { return used_rows == 0; }
  // The pusher counts as a pile of a height that none can reach.
  std::uint64_t key() const { return hash ^ pile_hash(pusher, Size::kMoreThanAllBlocks); }
};

template <typename Size>
inline void set_height(Position<Size>& position, Cell cell, int height) {
  using Mask = typename Size::Mask;
  const int old = position.height(cell);
  position.heights[position.index(cell)] = height;
  position.hash ^= pile_hash(cell, old) ^ pile_hash(cell, height);
  if ((old == 0) == (height == 0)) return;
  const int change = old == 0 ? 1 : -1;
  position.row_count[cell.row] += change;
  position.column_count[cell.column] += change;
  position.in_row[cell.row] ^= Mask{1} << cell.column;
  position.in_column[cell.column] ^= Mask{1} << cell.row;
  position.used_rows &= ~(Mask{1} << cell.row);
  position.used_rows |= Mask{position.in_row[cell.row] != 0} << cell.row;
}

// A move, with what it takes to undo it.
struct Push {
  Cell from;
  Cell pile;
  Cell behind;
  int height = 0;  // 0 if the move is illegal.
  int rest = 0;    // The blocks that land on `behind`.
};

template <typename Size>
inline Push find_push(const Position<Size>& position, int direction) {
  using Mask = typename Size::Mask;
  const Cell from = position.pusher;
  const bool vertical = direction < 2;
  const Mask line = vertical ? position.in_column[from.column] : position.in_row[from.row];
  const int at = vertical ? from.row : from.column;
  const bool forwards = direction % 2 == 1;
  const Mask ahead = forwards ? line >> at : line & ((Mask{1} << at) - 1);
  if (ahead == 0) return {};
  const int distance = forwards ? lowest_bit(ahead) : at - highest_bit(ahead);
  if (distance < 2) return {};
  const Cell pile = moved(from, kDirections[direction], distance);
  const Cell behind = moved(pile, kDirections[direction]);
  const int height = position.height(pile);
  return {from, pile, behind, height, position.contains(behind) ? height - 1 : 0};
}

template <typename Size>
inline void play(Position<Size>& position, const Push& push) {
  set_height(position, push.pile, 0);
  if (push.rest > 0) set_height(position, push.behind, position.height(push.behind) + push.rest);
  position.pusher = push.pile;
}

template <typename Size>
inline void undo(Position<Size>& position, const Push& push) {
  if (push.rest > 0) set_height(position, push.behind, position.height(push.behind) - push.rest);
  set_height(position, push.pile, push.height);
  position.pusher = push.from;
}

struct Opening {
  Cell start;
  int direction = 0;
};

// Every distinct first move. A longer run-up changes nothing, so each starts two cells from its pile.
inline std::vector<Opening> openings(const Board& board) {
  std::vector<Opening> result;
  for (const Cell pile : pile_cells(board)) {
    for (int direction = 0; direction < 4; ++direction) {
      const Cell start = moved(pile, kDirections[direction], -2);
      if (board.contains(start) && board[start] == 0 && board[moved(start, kDirections[direction])] == 0) {
        result.push_back({start, direction});
      }
    }
  }
  return result;
}

}  // namespace pusher::search
