#include "solvers/linkgame/plain.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

namespace gavel::linkgame {
namespace {

constexpr std::array<int, 4> kRowStep = {-1, 0, 1, 0};
constexpr std::array<int, 4> kColumnStep = {0, 1, 0, -1};

// The tip of a line, about to take a step in `direction`.
struct Tip {
  int row;
  int column;
  int direction;
  int turns;
};

}  // namespace

// Going straight is free and goes to the front of the queue, so tips leave it in the order of their turns.
int count_links_plainly(const Case& game) {
  std::vector<std::array<bool, 4>> entered((game.rows + 2) * (game.columns + 2));
  std::vector<bool> linked(game.cells.size());
  std::deque<Tip> tips;
  for (int direction = 0; direction < 4; ++direction) tips.push_back({game.start_row, game.start_column, direction, 0});

  while (!tips.empty() && tips.front().turns <= game.max_turns) {
    const Tip tip = tips.front();
    tips.pop_front();
    const int row = tip.row + kRowStep[tip.direction];
    const int column = tip.column + kColumnStep[tip.direction];
    if (row < -1 || row > game.rows || column < -1 || column > game.columns) continue;
    bool& seen = entered[(row + 1) * (game.columns + 2) + column + 1][tip.direction];
    if (seen) continue;
    seen = true;

    const bool on_board = row >= 0 && row < game.rows && column >= 0 && column < game.columns;
    if (on_board && game.at(row, column) != kEmpty) {
      linked[row * game.columns + column] = game.at(row, column) == game.pattern();
      continue;
    }
    tips.push_front({row, column, tip.direction, tip.turns});
    tips.push_back({row, column, (tip.direction + 1) % 4, tip.turns + 1});
    tips.push_back({row, column, (tip.direction + 3) % 4, tip.turns + 1});
  }
  linked[game.start_row * game.columns + game.start_column] = false;
  return static_cast<int>(std::count(linked.begin(), linked.end(), true));
}

std::string solve_plainly(std::string_view input) {
  std::string answer;
  for (const Case& game : parse(input)) answer += std::to_string(count_links_plainly(game)) + '\n';
  return answer;
}

}  // namespace gavel::linkgame
