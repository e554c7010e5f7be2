#include "generator/linkgame/questions.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "solvers/linkgame/reference.hpp"

namespace gavel::linkgame {
namespace {

Case painted(Random& random, Case game, Pattern pattern, const std::vector<Pattern>& others, int match_percent) {
  for (Pattern& cell : game.cells) {
    if (cell != kEmpty) cell = random.percent(match_percent) ? pattern : random.pick(others);
  }
  game.at(game.start_row, game.start_column) = pattern;
  return game;
}

Case painted_with_digits(Random& random, Case game, int match_percent) {
  std::vector<Pattern> digits = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  random.shuffle(digits);
  return painted(random, std::move(game), digits[0], {digits[1], digits[2], digits[3]}, match_percent);
}

// A reachable cell that passes `wanted`, the farthest in one case out of three. -1 if there is none.
template <typename Wanted>
int reachable_cell(Random& random, const std::vector<int>& turns, Wanted wanted) {
  std::vector<int> cells;
  for (int cell = 0; cell < static_cast<int>(turns.size()); ++cell) {
    if (turns[cell] != kUnreachable && wanted(cell)) cells.push_back(cell);
  }
  if (cells.empty()) return -1;
  if (random.percent(67)) return random.pick(cells);
  return *std::max_element(cells.begin(), cells.end(), [&turns](int a, int b) { return turns[a] < turns[b]; });
}

int at_or_just_under(Random& random, int turns) { return std::clamp(turns - random.below(2), 0, kMaxTurns); }

Case with_turn_limit(Random& random, Case game) {
  const std::vector<int> turns = turns_to_tiles(game);
  const int cell = reachable_cell(random, turns, [&game](int other) { return game.cells[other] == game.pattern(); });
  const int roll = random.below(100);
  if (roll < 10) {
    game.max_turns = kMaxTurns;
  } else if (roll < 25 || cell < 0) {
    game.max_turns = random.between(0, 3);
  } else {
    game.max_turns = at_or_just_under(random, turns[cell]);
  }
  return game;
}

}  // namespace

Case many_matches(Random& random, Case layout) {
  const int match_percent = random.pick({100, 80, 50});
  return with_turn_limit(random, painted_with_digits(random, std::move(layout), match_percent));
}

Case one_match(Random& random, Case layout) {
  Case game = painted_with_digits(random, std::move(layout), 0);
  const std::vector<int> turns = turns_to_tiles(game);
  const int cell = reachable_cell(random, turns, [&turns](int other) { return turns[other] <= kMaxTurns + 1; });
  if (cell >= 0) {
    game.cells[cell] = game.pattern();
    game.max_turns = at_or_just_under(random, turns[cell]);
  }
  return game;
}

Case confusable_matches(Random& random, Case layout) {
  // Among them are the values that programs like to use for "visited" or "infinite".
  const Pattern any = random.between(1, kMaxPattern);
  const Pattern pattern = random.pick({kMaxPattern, kMaxPattern, 0x3f3f3f3f, 1000000000, 1 << 30, 1 << 16, 255, any});
  std::vector<Pattern> others;
  for (const Pattern bit : {1, 1 << 8, 1 << 16, 1 << 24, 1 << 30}) {
    if (bit == pattern) continue;
    others.push_back(bit);
    others.push_back(pattern ^ bit);
  }
  if (pattern != kMaxPattern) others.push_back(kMaxPattern);
  constexpr Pattern kPopularModulus = 1'000'000'007;
  others.push_back(pattern > kPopularModulus ? pattern - kPopularModulus : pattern + kPopularModulus);
  return with_turn_limit(random, painted(random, std::move(layout), pattern, others, 40));
}

}  // namespace gavel::linkgame
