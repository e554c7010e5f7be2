#include "generator/linkgame/profiles.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "generator/linkgame/layouts.hpp"
#include "generator/linkgame/questions.hpp"

namespace gavel::linkgame {
namespace {

// A plain search walks a whole ray from every cell, and a plain program reads with a synchronised std::cin. Within this
// many ray steps an input, the two together take well under half the time limit.
constexpr std::int64_t kEffortLimit = 140'000'000;
constexpr int kStepsPerByte = 25;

std::int64_t plain_effort(const Case& game) {
  std::int64_t steps = 0;
  std::vector<int> run_down(game.columns);
  for (int row = 0; row < game.rows; ++row) {
    int run_across = 0;
    for (int column = 0; column < game.columns; ++column) {
      const Pattern cell = game.at(row, column);
      run_across = cell == kEmpty ? run_across + 1 : 0;
      run_down[column] = cell == kEmpty ? run_down[column] + 1 : 0;
      steps += 2 * (run_across + run_down[column]) + 2 * kStepsPerByte;
      for (Pattern rest = cell / 10; rest > 0; rest /= 10) steps += kStepsPerByte;
    }
  }
  return steps;
}

// Makes a case whose sides are at most `side`.
using Family = Case (*)(Random& random, int side);

Case shaped(Random& random, int side, Layout layout, Question question) {
  const int rows = random.percent(55) ? side : random.between((side + 3) / 4, side);
  const int columns = random.percent(55) ? side : random.between((side + 3) / 4, side);
  return question(random, layout(random, rows, columns));
}

template <Layout kLayout>
Case layout_case(Random& random, int side) {
  return shaped(random, side, kLayout, many_matches);
}

template <Question kQuestion>
Case question_case(Random& random, int side) {
  const Layout layout =
      random.pick<Layout>({scattered_layout, open_layout, maze_layout, stairs_layout, outside_layout});
  return shaped(random, side, layout, kQuestion);
}

Case line_case(Random& random, int side) {
  int rows = random.percent(75) ? 1 : std::min(2, side);
  int columns = random.percent(55) ? side : random.between(1, side);
  if (random.percent(50)) std::swap(rows, columns);
  const Layout layout = random.pick<Layout>({scattered_layout, open_layout, outside_layout});
  return many_matches(random, layout(random, rows, columns));
}

Case full_case(Random& random, int side) {
  const Layout layout =
      random.pick<Layout>({scattered_layout, scattered_layout, maze_layout, stairs_layout, outside_layout});
  return many_matches(random, layout(random, side, side));
}

Case mixed_case(Random& random, int side) {
  const Family family = random.pick<Family>(
      {layout_case<scattered_layout>, layout_case<open_layout>, layout_case<maze_layout>, layout_case<stairs_layout>,
       layout_case<outside_layout>, question_case<one_match>, question_case<confusable_matches>, line_case, full_case});
  return family(random, side);
}

template <Family kFamily>
Generated input_of(Random& random, int size) {
  // Cases multiply before boards grow: many small boards are the cheapest way to meet rare shapes.
  const int count = std::min(kMaxCases, std::max((size + 2) / 3, size - 10));
  std::vector<Case> cases;
  std::int64_t effort_left = kEffortLimit;
  int side = scale(size, 1, kMaxSide);
  while (static_cast<int>(cases.size()) < count) {
    Case game = kFamily(random, side);
    const std::int64_t effort = plain_effort(game);
    // Half of what is left, so that something always remains for the later cases.
    if (effort > effort_left / 2 && side > 1) {
      side = side * 2 / 3;
      continue;
    }
    effort_left -= effort;
    cases.push_back(std::move(game));
  }
  random.shuffle(cases);
  return {format(cases)};
}

}  // namespace

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"mixed", "cases of every profile", input_of<mixed_case>},
      {"scattered", "random boards on which lines cross often", input_of<layout_case<scattered_layout>>},
      {"open", "few tiles and long rays", input_of<layout_case<open_layout>>},
      {"maze", "mazes that need hundreds of turns", input_of<layout_case<maze_layout>>},
      {"stairs", "a corridor that needs up to 25,000 turns", input_of<layout_case<stairs_layout>>},
      {"outside", "paths around the outside of the board", input_of<layout_case<outside_layout>>},
      {"tight", "one matching tile, with K at or just under what it needs", input_of<question_case<one_match>>},
      {"values", "patterns up to 2^31 - 1 that collide in narrow types", input_of<question_case<confusable_matches>>},
      {"line", "one or two rows or columns", input_of<line_case>},
      {"full", "every board as large as the size allows", input_of<full_case>},
  };
  return all;
}

}  // namespace gavel::linkgame
