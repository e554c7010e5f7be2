#include "generator/sokoban/cuts.hpp"

#include <algorithm>
#include <utility>

#include "generator/sokoban/guide.hpp"

namespace gavel::sokoban {
namespace {

std::optional<Input> if_valid(Input input) {
  const Board& board = input.board;
  if (board.player == board.box || board.player == board.target || board.box == board.target) return std::nullopt;
  for (const std::string& keys : input.plays) {
    if (keys.empty()) return std::nullopt;
  }
  return input;
}

}  // namespace

std::optional<Input> started_later(Input input, std::size_t play, std::size_t count) {
  const State state = replay(input.board, std::string_view(input.plays[play]).substr(0, count));
  input.board.player = state.player;
  input.board.box = state.box;
  input.plays[play].erase(0, count);
  return if_valid(std::move(input));
}

std::optional<Input> ended_sooner(Input input, std::size_t play, std::size_t count) {
  input.plays[play].resize(count);
  input.board.target = replay(input.board, input.plays[play]).box;
  return if_valid(std::move(input));
}

std::optional<Input> straightened(Input input, std::size_t play, Span keys) {
  std::string& all = input.plays[play];
  const State from = replay(input.board, std::string_view(all).substr(0, keys.begin));
  const State to = replay(input.board, std::string_view(all).substr(0, keys.end));
  const std::string way = walk(input.board, from, [&to](Point cell) { return cell == to.player; }).value_or("");
  const std::size_t length = keys.end - keys.begin;
  all.replace(keys.begin, length, from.box == to.box && way.size() < length ? way : "");
  return if_valid(std::move(input));
}

std::optional<Input> collapsed(Input input, Axis axis, Span lines) {
  const Board old = input.board;
  Board& board = input.board;
  int Point::* const along = axis == Axis::kColumns ? &Point::x : &Point::y;
  int& extent = axis == Axis::kColumns ? board.width : board.height;
  const int begin = static_cast<int>(lines.begin);
  const int end = static_cast<int>(lines.end);
  extent -= end - begin;
  const auto moved = [&](Point cell) {
    cell.*along = std::min(cell.*along - (std::clamp(cell.*along, begin, end) - begin), extent - 1);
    return cell;
  };

  board.walls.clear();
  for (int cell = 0; cell < old.width * old.height; ++cell) {
    const int line = old.point(cell).*along;
    if (line < begin || line >= end) board.walls.push_back(old.walls[cell]);
  }
  for (Point* const piece : {&board.player, &board.box, &board.target}) *piece = moved(*piece);

  for (std::string& keys : input.plays) {
    std::string kept;
    State state = initial_state(old);
    for (const char key : keys) {
      const State next = step(old, state, key);
      // A push follows the box, since it is the box that has to arrive.
      const bool pushes = next.box != state.box;
      const Point from = pushes ? state.box : state.player;
      const Point to = pushes ? next.box : next.player;
      if (from == to || moved(from) != moved(to)) kept += key;
      state = next;
    }
    if (!kept.empty()) keys = kept;
  }
  return if_valid(std::move(input));
}

}  // namespace gavel::sokoban
