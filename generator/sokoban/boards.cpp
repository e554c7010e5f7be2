#include "generator/sokoban/boards.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "generator/sokoban/guide.hpp"

namespace gavel::sokoban {
namespace {

Board walls_and_target(Random& random, BoardPlan plan) {
  Board board = {plan.width, plan.height};
  for (int cell = 0; cell < plan.width * plan.height; ++cell) board.walls.push_back(random.percent(plan.wall_percent));
  board.target = board.point(random.below(board.walls.size()));
  const bool at_side = random.percent(50);
  const bool in_corner = plan.target_place == TargetPlace::kCorner;
  const bool on_border = plan.target_place == TargetPlace::kBorder;
  if (in_corner || (on_border && at_side)) board.target.x = random.pick({0, plan.width - 1});
  if (in_corner || (on_border && !at_side)) board.target.y = random.pick({0, plan.height - 1});
  board.walls[board.index(board.target)] = false;
  return board;
}

// Every state with the player straight behind the box in which the guide knows a win.
std::vector<State> winnable_states(const Board& board) {
  const Guide guide(board);
  std::vector<State> states;
  for (int cell = 0; cell < board.width * board.height; ++cell) {
    for (const char key : kKeys) {
      const State state = {board.point(cell) - offset(key), board.point(cell)};
      if (state.player != board.target && guide.keys_to_win(state) > 0) states.push_back(state);
    }
  }
  return states;
}

}  // namespace

Board winnable_board(Random& random, BoardPlan plan) {
  // Walls often shut the target in, which would leave the box little to do. Ask for less, and thin them out, until a
  // board will do: without walls, a target at the end of a row or column of 3 can be reached.
  for (int wanted_states = plan.width * plan.height / 4;; wanted_states = wanted_states * 7 / 8) {
    Board board = walls_and_target(random, plan);
    const std::vector<State> states = winnable_states(board);
    if (static_cast<int>(states.size()) <= wanted_states) {
      plan.wall_percent = std::max(0, plan.wall_percent - 1);
      continue;
    }
    const State state = random.pick(states);
    board.box = state.box;
    board.player = state.player;
    const Point far = board.point(random.below(board.walls.size()));
    if (far != board.target && walk(board, state, [far](Point cell) { return cell == far; })) board.player = far;
    return board;
  }
}

Board arbitrary_board(Random& random, BoardPlan plan) {
  Board board = walls_and_target(random, plan);
  std::vector<int> cells(board.walls.size());
  std::iota(cells.begin(), cells.end(), 0);
  cells.erase(cells.begin() + board.index(board.target));
  random.shuffle(cells);
  board.player = board.point(cells[0]);
  board.box = board.point(cells[1]);
  board.walls[cells[0]] = board.walls[cells[1]] = false;
  return board;
}

}  // namespace gavel::sokoban
