// The Pusher board, directions, and an answer to one case.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace pusher {

// In test data.
inline constexpr int kMaxSide = 25;
// Of a board that someone brings to be checked or solved.
inline constexpr int kLargestSide = 100;
// The tallest pile that a letter can spell. Play may build taller ones.
inline constexpr int kMaxLetter = 26;

// Indexed by height.
inline constexpr std::string_view kSymbols = ".abcdefghijklmnopqrstuvwxyz";

struct Cell {
  int row = 0;
  int column = 0;
};

inline bool operator==(Cell a, Cell b) { return a.row == b.row && a.column == b.column; }
inline bool operator!=(Cell a, Cell b) { return !(a == b); }

struct Direction {
  char letter;
  int rows;
  int columns;
};

// Opposite directions differ in the lowest bit of their index.
inline constexpr std::array<Direction, 4> kDirections{{{'U', -1, 0}, {'D', 1, 0}, {'L', 0, -1}, {'R', 0, 1}}};

// The index in kDirections, or -1 if `letter` is no move.
inline int direction_index(int letter) {
  for (int index = 0; index < 4; ++index) {
    if (kDirections[index].letter == letter) return index;
  }
  return -1;
}

inline Cell moved(Cell cell, Direction direction, int steps = 1) {
  return {cell.row + direction.rows * steps, cell.column + direction.columns * steps};
}

struct Board {
  int rows = 0;
  int columns = 0;
  std::vector<int> heights;  // Row by row; 0 is an empty cell.

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns;
  }
  int& operator[](Cell cell) { return heights[cell.row * columns + cell.column]; }
  int operator[](Cell cell) const { return heights[cell.row * columns + cell.column]; }
};

inline bool operator==(const Board& a, const Board& b) { return a.columns == b.columns && a.heights == b.heights; }

inline Board empty_board(int rows, int columns) { return {rows, columns, std::vector<int>(rows * columns)}; }

inline int count_blocks(const Board& board) { return std::accumulate(board.heights.begin(), board.heights.end(), 0); }

inline int tallest_pile(const Board& board) { return *std::max_element(board.heights.begin(), board.heights.end()); }

// Every cell, in reading order.
inline std::vector<Cell> all_cells(const Board& board) {
  std::vector<Cell> cells;
  cells.reserve(board.heights.size());
  for (int row = 0; row < board.rows; ++row) {
    for (int column = 0; column < board.columns; ++column) cells.push_back({row, column});
  }
  return cells;
}

inline std::vector<Cell> pile_cells(const Board& board) {
  std::vector<Cell> cells = all_cells(board);
  cells.erase(std::remove_if(cells.begin(), cells.end(), [&](Cell cell) { return board[cell] == 0; }), cells.end());
  return cells;
}

struct Answer {
  Cell start;
  std::string moves;
};

inline std::string format_answer(const Answer& answer) {
  return std::to_string(answer.start.row) + '\n' + std::to_string(answer.start.column) + '\n' + answer.moves + '\n';
}

}  // namespace pusher
