#include "checker/sokoban/validator.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "checker/sokoban/model.hpp"

namespace gavel::sokoban {

void validate(StrictReader& reader) {
  const auto width = reader.integer("the width N", 1, kMaxSide);
  reader.space();
  const auto height = reader.integer("the height M", 1, kMaxSide);
  reader.space();
  const auto plays = reader.integer("the number of plays S", 1, kMaxPlays);
  reader.end_line();

  std::string cells;
  for (int y = 0; y < height; ++y) {
    cells += reader.word("a row of the board", width, kDigits);
    reader.end_line();
  }
  for (const auto& [digit, name] : {std::pair{'1', "player"}, {'2', "target"}, {'3', "box"}}) {
    const auto count = std::count(cells.begin(), cells.end(), digit);
    if (count != 1) reader.fail(std::string("the board must have one ") + name + ", not " + std::to_string(count));
  }

  for (int play = 0; play < plays; ++play) {
    const auto length = reader.integer("the number of keys T", 1, kMaxKeys);
    reader.space();
    reader.word("the keys", length, kKeys);
    reader.end_line();
  }
  reader.expect_end();
}

}  // namespace gavel::sokoban
