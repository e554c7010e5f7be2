#include "generator/linkgame/layouts.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gavel::linkgame {
namespace {

constexpr Pattern kTile = 1;

Case solid_board(int rows, int columns) { return {rows, columns, std::vector<Pattern>(rows * columns, kTile)}; }

Case sprinkled_board(Random& random, int rows, int columns, int tile_percent) {
  Case game = solid_board(rows, columns);
  for (Pattern& cell : game.cells) cell = random.percent(tile_percent) ? kTile : kEmpty;
  return game;
}

Case started_at(Case game, int row, int column) {
  game.start_row = row;
  game.start_column = column;
  game.at(row, column) = kTile;
  return game;
}

Case started_anywhere(Random& random, Case game) {
  const int row = random.below(game.rows);
  const int column = random.below(game.columns);
  return started_at(std::move(game), row, column);
}

// So that no layout favours a direction.
Case mirrored_at_random(Random& random, Case game) {
  if (random.percent(50)) {
    std::reverse(game.cells.begin(), game.cells.end());
    game.start_row = game.rows - 1 - game.start_row;
    game.start_column = game.columns - 1 - game.start_column;
  }
  if (random.percent(50)) {
    for (auto row = game.cells.begin(); row != game.cells.end(); row += game.columns) {
      std::reverse(row, row + game.columns);
    }
    game.start_column = game.columns - 1 - game.start_column;
  }
  return game;
}

}  // namespace

Case scattered_layout(Random& random, int rows, int columns) {
  const int tile_percent = random.between(20, 50);
  return started_anywhere(random, sprinkled_board(random, rows, columns, tile_percent));
}

Case open_layout(Random& random, int rows, int columns) {
  Case game = sprinkled_board(random, rows, columns, random.pick({0, 2, 6, 12}));
  // A search gets to the inside of a thicket, and to the corners, only after it has queued nearly every other cell.
  const int thicket = std::min(rows, columns) / 8;
  const int top = random.below(rows - thicket + 1);
  const int left = random.below(columns - thicket + 1);
  for (int row = top; row < top + thicket; ++row) {
    for (int column = left; column < left + thicket; ++column)
      game.at(row, column) = random.percent(35) ? kTile : kEmpty;
  }
  for (const int row : {0, rows - 1}) {
    for (const int column : {0, columns - 1}) game.at(row, column) = random.percent(70) ? kTile : kEmpty;
  }
  return started_anywhere(random, std::move(game));
}

Case maze_layout(Random& random, int rows, int columns) {
  if (rows < 4 || columns < 4) return scattered_layout(random, rows, columns);
  Case game = solid_board(rows, columns);
  std::vector<std::pair<int, int>> path = {{1, 1}};
  game.at(1, 1) = kEmpty;
  while (!path.empty()) {
    const auto [row, column] = path.back();
    std::vector<std::pair<int, int>> rooms;
    for (const auto& [r, c] : {std::pair{row - 2, column}, {row + 2, column}, {row, column - 2}, {row, column + 2}}) {
      if (r > 0 && r < rows - 1 && c > 0 && c < columns - 1 && game.at(r, c) == kTile) rooms.emplace_back(r, c);
    }
    if (rooms.empty()) {
      path.pop_back();
      continue;
    }
    const auto [r, c] = path.emplace_back(random.pick(rooms));
    game.at(r, c) = game.at((row + r) / 2, (column + c) / 2) = kEmpty;
  }
  // With loops, the shortest way is no longer the one with the fewest turns.
  for (int holes = random.pick({0, 2, rows, rows * columns / 16}); holes > 0; --holes) {
    game.cells[random.below(game.cells.size())] = kEmpty;
  }
  const bool in_corner = random.percent(50);
  return mirrored_at_random(random, in_corner ? started_at(game, 1, 1) : started_anywhere(random, game));
}

Case stairs_layout(Random& random, int rows, int columns) {
  if (rows < 4 || columns < 4) return scattered_layout(random, rows, columns);
  Case game = solid_board(rows, columns);
  for (int row = 1; row < rows - 1; ++row) {
    for (int column = 1; column < columns - 1; ++column) {
      // Every third diagonal is a wall, with a door at its upper and at its lower end in turn.
      const int diagonal = row + column - 1;
      const bool door = diagonal % 2 == 0 ? row == 1 || column == columns - 2 : row == rows - 2 || column == 1;
      if (diagonal % 3 != 0 || door) game.at(row, column) = kEmpty;
    }
  }
  return mirrored_at_random(random, started_at(game, 1, 1));
}

Case outside_layout(Random& random, int rows, int columns) {
  Case game = sprinkled_board(random, rows, columns, random.pick({100, 100, 85, 60}));
  int row = random.below(rows);
  int column = random.below(columns);
  if (random.percent(50)) {
    row = 0;
  } else {
    column = 0;
  }
  return mirrored_at_random(random, started_at(std::move(game), row, column));
}

}  // namespace gavel::linkgame
