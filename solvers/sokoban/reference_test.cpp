#include "solvers/sokoban/reference.hpp"

#include "checker/sokoban/model.hpp"
#include "solvers/common/testing.hpp"
#include "solvers/sokoban/plain.hpp"

namespace gavel::sokoban {
namespace {

TEST(SokobanSolvers, GiveTheKnownAnswers) {
  const std::vector<KnownAnswer> all = known_answers("sokoban");
  ASSERT_FALSE(all.empty());
  for (const KnownAnswer& known : all) {
    EXPECT_EQ(solve(known.input), known.answer) << known.name;
    EXPECT_EQ(solve_plainly(known.input), known.answer) << known.name;
  }
}

// Boards this small let random keys win now and then.
Input any_input() {
  Board board = {*any_between(3, 5), *any_between(1, 4)};
  const int cells = board.width * board.height;
  for (int cell = 0; cell < cells; ++cell) board.walls.push_back(*any_between(0, 7) == 7);
  const auto places = *rc::gen::unique<std::vector<int>>(3, any_between(0, cells - 1));
  board.player = board.point(places[0]);
  board.box = board.point(places[1]);
  board.target = board.point(places[2]);
  return {board, {*rc::gen::container<std::string>(*any_between(1, 60), rc::gen::elementOf(std::string(kKeys)))}};
}

TEST(SokobanSolvers, AgreeOnArbitraryPlays) {
  int wins = 0;
  expect_property(2000, [&wins] {
    const std::string text = format(any_input());
    RC_ASSERT(solve(text) == solve_plainly(text));
    wins += solve(text) == "YES\n" ? 1 : 0;
  });
  EXPECT_GT(wins, 50);
}

}  // namespace
}  // namespace gavel::sokoban
