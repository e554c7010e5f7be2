#include "solvers/linkgame/reference.hpp"

#include <algorithm>

namespace gavel::linkgame {
namespace {

// Around the board lies the empty ring, and around that a fence that saves every bounds check.
constexpr int kMargin = 2;

constexpr unsigned char kBlocked = 1;
constexpr unsigned char kSweptAcross = 2;
constexpr unsigned char kSweptDown = 4;

struct Sweep {
  int cell;
  int turns;
  bool across;
};

std::vector<unsigned char> fenced_board(const Case& game) {
  const int width = game.columns + 2 * kMargin;
  std::vector<unsigned char> flags((game.rows + 2 * kMargin) * width, kBlocked);
  for (int row = -1; row <= game.rows; ++row) {
    for (int column = -1; column <= game.columns; ++column) {
      const bool on_board = row >= 0 && row < game.rows && column >= 0 && column < game.columns;
      if (!on_board || game.at(row, column) == kEmpty) flags[(row + kMargin) * width + column + kMargin] = 0;
    }
  }
  return flags;
}

}  // namespace

// A breadth-first search whose nodes are the maximal runs of empty cells, across or down. A line that enters a run can
// reach all of it at no further cost, so each run is swept once, and each cell lies in two runs.
std::vector<int> turns_to_tiles(const Case& game) {
  const int width = game.columns + 2 * kMargin;
  const int start = (game.start_row + kMargin) * width + game.start_column + kMargin;
  std::vector<unsigned char> flags = fenced_board(game);
  std::vector<int> stopped_after(flags.size(), kUnreachable);
  std::vector<Sweep> queue = {{start, 0, true}, {start, 0, false}};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Sweep sweep = queue[head];
    const unsigned char swept = sweep.across ? kSweptAcross : kSweptDown;
    if ((flags[sweep.cell] & swept) != 0) continue;
    const int stride = sweep.across ? 1 : width;
    for (const int step : {-stride, stride}) {
      int cell = sweep.cell + step;
      for (; (flags[cell] & kBlocked) == 0; cell += step) {
        if (flags[cell] == 0) queue.push_back({cell, sweep.turns + 1, !sweep.across});
        flags[cell] |= swept;
      }
      stopped_after[cell] = std::min(stopped_after[cell], sweep.turns);
    }
  }
  stopped_after[start] = kUnreachable;

  std::vector<int> turns;
  for (int row = 0; row < game.rows; ++row) {
    const auto first = stopped_after.begin() + (row + kMargin) * width + kMargin;
    turns.insert(turns.end(), first, first + game.columns);
  }
  return turns;
}

int count_links(const Case& game) {
  const std::vector<int> turns = turns_to_tiles(game);
  int count = 0;
  for (std::size_t cell = 0; cell < turns.size(); ++cell) {
    if (game.cells[cell] == game.pattern() && turns[cell] <= game.max_turns) ++count;
  }
  return count;
}

std::string solve(std::string_view input) {
  std::string answer;
  for (const Case& game : parse(input)) answer += std::to_string(count_links(game)) + '\n';
  return answer;
}

}  // namespace gavel::linkgame
