#include "checker/linkgame/model.hpp"

#include "checker/common/reader.hpp"

namespace gavel::linkgame {

std::vector<Case> parse(std::string_view text) {
  Reader reader(text);
  std::vector<Case> cases(reader.integer("the number of cases S", 1, kMaxCases));
  for (Case& game : cases) {
    game.rows = static_cast<int>(reader.integer("the number of rows N", 1, kMaxSide));
    game.columns = static_cast<int>(reader.integer("the number of columns M", 1, kMaxSide));
    game.cells.resize(game.rows * game.columns);
    for (Pattern& cell : game.cells) cell = static_cast<Pattern>(reader.integer("a cell", 0, kMaxPattern));
    game.start_row = static_cast<int>(reader.integer("the row X", 1, game.rows)) - 1;
    game.start_column = static_cast<int>(reader.integer("the column Y", 1, game.columns)) - 1;
    if (game.pattern() == kEmpty) reader.fail("the cell (X, Y) must hold a tile");
    game.max_turns = static_cast<int>(reader.integer("the number of turns K", 0, kMaxTurns));
  }
  reader.expect_end();
  return cases;
}

std::string format(const std::vector<Case>& cases) {
  std::string text = std::to_string(cases.size()) + '\n';
  const auto add = [&text](int number, char separator) {
    text += std::to_string(number);
    text += separator;
  };
  for (const Case& game : cases) {
    add(game.rows, ' ');
    add(game.columns, '\n');
    for (int row = 0; row < game.rows; ++row) {
      for (int column = 0; column < game.columns; ++column) add(game.at(row, column), ' ');
      text.back() = '\n';
    }
    add(game.start_row + 1, ' ');
    add(game.start_column + 1, ' ');
    add(game.max_turns, '\n');
  }
  return text;
}

}  // namespace gavel::linkgame
