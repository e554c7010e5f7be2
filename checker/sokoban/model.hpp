#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel::sokoban {

inline constexpr int kMaxSide = 100;
inline constexpr int kMaxPlays = 200;
inline constexpr int kMaxKeys = 10000;
inline constexpr std::string_view kKeys = "udlr";
inline constexpr std::string_view kDigits = "01234";

// x counts columns from the left, y rows from the top, both from 0.
struct Point {
  int x = 0;
  int y = 0;
};

inline bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
inline bool operator!=(Point a, Point b) { return !(a == b); }
inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

struct Board {
  int width = 0;
  int height = 0;
  std::vector<bool> walls;  // Row by row.
  Point player;
  Point box;
  Point target;

  int index(Point cell) const { return cell.y * width + cell.x; }
  Point point(int cell) const { return {cell % width, cell / width}; }
};

struct Input {
  Board board;
  std::vector<std::string> plays;
};

// Forgives the layout, but not a broken limit. Throws InputError.
Input parse(std::string_view text);

// The rows of digits. The player, the box and the target must be on three different cells.
std::vector<std::string> draw(const Board& board);

// In the exact layout of test data.
std::string format(const Input& input);

}  // namespace gavel::sokoban
