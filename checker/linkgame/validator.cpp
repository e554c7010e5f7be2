#include "checker/linkgame/validator.hpp"

#include <vector>

#include "checker/linkgame/model.hpp"

namespace gavel::linkgame {

void validate(StrictReader& reader) {
  const auto cases = reader.integer("the number of cases S", 1, kMaxCases);
  reader.end_line();
  for (int number = 0; number < cases; ++number) {
    const auto rows = reader.integer("the number of rows N", 1, kMaxSide);
    reader.space();
    const auto columns = reader.integer("the number of columns M", 1, kMaxSide);
    reader.end_line();

    std::vector<bool> holds_tile;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        if (column > 0) reader.space();
        holds_tile.push_back(reader.integer("a cell", 0, kMaxPattern) != kEmpty);
      }
      reader.end_line();
    }

    const auto row = reader.integer("the row X", 1, rows);
    reader.space();
    const auto column = reader.integer("the column Y", 1, columns);
    if (!holds_tile[(row - 1) * columns + column - 1]) reader.fail("the cell (X, Y) must hold a tile");
    reader.space();
    reader.integer("the number of turns K", 0, kMaxTurns);
    reader.end_line();
  }
  reader.expect_end();
}

}  // namespace gavel::linkgame
