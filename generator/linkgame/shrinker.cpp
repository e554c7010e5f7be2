#include "generator/linkgame/shrinker.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "checker/linkgame/model.hpp"
#include "generator/common/shrinker.hpp"

namespace gavel::linkgame {
namespace {

// On a board of up to this many cells, the cuts that come in pairs are still few enough to try.
constexpr std::size_t kSmallBoard = 64;
constexpr Span kNothing = {0, 0};

// The start keeps its pattern. If its own row or column goes, it moves to the nearest one.
Case without_lines(const Case& game, Span rows, Span columns) {
  const auto cut = [](Span span, int line) {
    return std::clamp<int>(line, span.begin, span.end) - static_cast<int>(span.begin);
  };
  Case smaller = {game.rows - cut(rows, game.rows), game.columns - cut(columns, game.columns)};
  for (int row = 0; row < game.rows; ++row) {
    if (cut(rows, row) != cut(rows, row + 1)) continue;
    const auto first = game.cells.begin() + row * game.columns;
    const auto kept = without(std::vector<Pattern>(first, first + game.columns), columns);
    smaller.cells.insert(smaller.cells.end(), kept.begin(), kept.end());
  }
  smaller.start_row = std::min(game.start_row - cut(rows, game.start_row), smaller.rows - 1);
  smaller.start_column = std::min(game.start_column - cut(columns, game.start_column), smaller.columns - 1);
  smaller.at(smaller.start_row, smaller.start_column) = game.pattern();
  smaller.max_turns = game.max_turns;
  return smaller;
}

Case with_max_turns(Case game, int max_turns) {
  game.max_turns = max_turns;
  return game;
}

template <typename Change>
Case repainted(Case game, Change change) {
  for (Pattern& cell : game.cells) {
    if (cell != kEmpty) cell = change(cell);
  }
  return game;
}

// Every tile but the start.
std::vector<int> other_tiles(const Case& game) {
  std::vector<int> tiles;
  for (int cell = 0; cell < game.rows * game.columns; ++cell) {
    if (game.cells[cell] != kEmpty && cell != game.start_row * game.columns + game.start_column) tiles.push_back(cell);
  }
  return tiles;
}

std::optional<Case> fewer_turns(const Case& game, Countdown& wanted) {
  const int turns = game.max_turns;
  for (const int fewer : std::set<int>{0, 1, 2, 3, 4, turns / 2, turns - turns / 8, turns - 2, turns - 1}) {
    if (fewer >= 0 && fewer < turns && wanted.next()) return with_max_turns(game, fewer);
  }
  return std::nullopt;
}

std::optional<Case> fewer_lines(const Case& game, Countdown& wanted) {
  const std::vector<Span> rows = spans(game.rows, 32);
  const std::vector<Span> columns = spans(game.columns, 32);
  // In turn, so that bold cuts of columns come before timid cuts of rows.
  for (std::size_t i = 0; i < std::max(rows.size(), columns.size()); ++i) {
    if (i < rows.size() && wanted.next()) return without_lines(game, rows[i], kNothing);
    if (i < columns.size() && wanted.next()) return without_lines(game, kNothing, columns[i]);
  }
  return std::nullopt;
}

// Making every tile match comes first: a fault then shows at any K, so the board can shrink around the start.
std::optional<Case> simpler_patterns(const Case& game, Countdown& wanted) {
  std::set<Pattern> patterns(game.cells.begin(), game.cells.end());
  patterns.erase(kEmpty);
  const Pattern own = game.pattern();
  if (*patterns.rbegin() > 1 && wanted.next()) return repainted(game, [](Pattern) { return 1; });
  if (*patterns.rbegin() > 2 && patterns.size() > 1 && wanted.next()) {
    return repainted(game, [own](Pattern cell) { return cell == own ? 1 : 2; });
  }
  if (patterns.size() > kSmallBoard) return std::nullopt;
  for (const Pattern from : patterns) {
    for (const Pattern to : std::set<Pattern>{1, 2, from / 2, from & 0xffff, from & (from - 1)}) {
      if (to > 0 && to < from && wanted.next()) {
        return repainted(game, [from, to](Pattern cell) { return cell == from ? to : cell; });
      }
    }
  }
  return std::nullopt;
}

std::optional<Case> fewer_tiles(const Case& game, Countdown& wanted) {
  const std::vector<int> tiles = other_tiles(game);
  for (const Span span : tiles.size() == 1 ? std::vector<Span>{{0, 1}} : spans(tiles.size())) {
    if (!wanted.next()) continue;
    Case emptier = game;
    for (std::size_t i = span.begin; i < span.end; ++i) emptier.cells[tiles[i]] = kEmpty;
    return emptier;
  }
  return std::nullopt;
}

// A shorter way often needs fewer turns, so a cut may only keep the fault if K drops with it.
std::optional<Case> paired_cuts(const Case& game, Countdown& wanted) {
  if (game.cells.size() > kSmallBoard) return std::nullopt;
  const auto single = [](int line, int count) {
    return line == count ? kNothing : Span{static_cast<std::size_t>(line), static_cast<std::size_t>(line) + 1};
  };
  for (int row = game.rows == 1 ? 1 : 0; row <= game.rows; ++row) {
    for (int column = game.columns == 1 ? 1 : 0; column <= game.columns; ++column) {
      if (row == game.rows && column == game.columns) continue;
      for (int turns = game.max_turns; turns >= std::max(0, game.max_turns - 2); --turns) {
        if (!wanted.next()) continue;
        return with_max_turns(without_lines(game, single(row, game.rows), single(column, game.columns)), turns);
      }
    }
  }
  return std::nullopt;
}

// From another tile, the fault may lie closer.
std::optional<Case> earlier_start(const Case& game, Countdown& wanted) {
  if (game.cells.size() > kSmallBoard) return std::nullopt;
  for (const int cell : other_tiles(game)) {
    if (cell > game.start_row * game.columns + game.start_column || !wanted.next()) continue;
    Case moved = game;
    moved.start_row = cell / game.columns;
    moved.start_column = cell % game.columns;
    return moved;
  }
  return std::nullopt;
}

// A fault that carries over from one case to the next needs their boards to stay lined up.
std::optional<std::vector<Case>> fewer_lines_everywhere(std::vector<Case> cases, Countdown& wanted) {
  if (cases.size() < 2) return std::nullopt;
  for (const bool rows : {true, false}) {
    int shared = kMaxSide;
    for (const Case& game : cases) shared = std::min(shared, rows ? game.rows : game.columns);
    for (const Span span : spans(shared, 16)) {
      if (!wanted.next()) continue;
      for (Case& game : cases) game = without_lines(game, rows ? span : kNothing, rows ? kNothing : span);
      return cases;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> shrink(std::string_view input, std::size_t index) {
  std::vector<Case> cases = parse(input);
  Countdown wanted(index);
  for (const Span span : spans(cases.size())) {
    if (wanted.next()) return format(without(cases, span));
  }
  if (const auto smaller = fewer_lines_everywhere(cases, wanted)) return format(*smaller);
  for (const auto cut : {simpler_patterns, fewer_turns, fewer_lines, fewer_tiles, paired_cuts, earlier_start}) {
    for (Case& game : cases) {
      if (const std::optional<Case> simpler = cut(game, wanted)) {
        game = *simpler;
        return format(cases);
      }
    }
  }
  return std::nullopt;
}

}  // namespace gavel::linkgame
