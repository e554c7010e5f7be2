#include "solvers/linkgame/reference.hpp"

#include "solvers/common/testing.hpp"
#include "solvers/linkgame/plain.hpp"

namespace gavel::linkgame {
namespace {

TEST(LinkgameSolvers, GiveTheKnownAnswers) {
  const std::vector<KnownAnswer> all = known_answers("linkgame");
  ASSERT_FALSE(all.empty());
  for (const KnownAnswer& known : all) {
    EXPECT_EQ(solve(known.input), known.answer) << known.name;
    EXPECT_EQ(solve_plainly(known.input), known.answer) << known.name;
  }
}

Case any_case() {
  Case game = {*any_between(1, 7), *any_between(1, 7)};
  game.cells = *rc::gen::container<std::vector<Pattern>>(game.rows * game.columns, rc::gen::element(0, 0, 1, 2));
  game.start_row = *any_between(0, game.rows - 1);
  game.start_column = *any_between(0, game.columns - 1);
  game.at(game.start_row, game.start_column) = 1;
  game.max_turns = *any_between(0, 6);
  return game;
}

TEST(LinkgameSolvers, AgreeOnArbitraryBoards) {
  expect_property(2000, [] {
    const Case game = any_case();
    RC_ASSERT(count_links(game) == count_links_plainly(game));
  });
}

// The statement's one-cell ring is as good as any amount of room around the board.
TEST(LinkgameSolvers, IgnoreAnEmptyRowBelowTheBoard) {
  expect_property(500, [] {
    const Case game = any_case();
    Case taller = game;
    taller.cells.resize(++taller.rows * game.columns, kEmpty);
    RC_ASSERT(count_links(taller) == count_links(game));
  });
}

}  // namespace
}  // namespace gavel::linkgame
