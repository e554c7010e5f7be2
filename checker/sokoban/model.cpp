#include "checker/sokoban/model.hpp"

#include "checker/common/reader.hpp"

namespace gavel::sokoban {
namespace {

void read_cells(Reader& reader, Board& board) {
  struct Piece {
    char digit;
    std::string name;
    Point* place;
    bool found = false;
  };
  Piece pieces[] = {{'1', "player", &board.player}, {'2', "target", &board.target}, {'3', "box", &board.box}};
  for (int y = 0; y < board.height; ++y) {
    const std::string_view row = reader.word("a row of the board", board.width, kDigits);
    for (int x = 0; x < board.width; ++x) {
      board.walls.push_back(row[x] == '4');
      for (Piece& piece : pieces) {
        if (row[x] != piece.digit) continue;
        if (piece.found) reader.fail("the board has a second " + piece.name);
        *piece.place = {x, y};
        piece.found = true;
      }
    }
  }
  for (const Piece& piece : pieces) {
    if (!piece.found) reader.fail("the board has no " + piece.name);
  }
}

}  // namespace

Input parse(std::string_view text) {
  Reader reader(text);
  Input input;
  input.board.width = static_cast<int>(reader.integer("the width N", 1, kMaxSide));
  input.board.height = static_cast<int>(reader.integer("the height M", 1, kMaxSide));
  input.plays.resize(reader.integer("the number of plays S", 1, kMaxPlays));
  read_cells(reader, input.board);
  for (std::string& keys : input.plays) {
    const auto length = reader.integer("the number of keys T", 1, kMaxKeys);
    keys = reader.word("the keys", length, kKeys);
  }
  reader.expect_end();
  return input;
}

std::vector<std::string> draw(const Board& board) {
  std::vector<std::string> rows(board.height);
  for (int cell = 0; cell < board.width * board.height; ++cell)
    rows[cell / board.width] += board.walls[cell] ? '4' : '0';
  rows[board.player.y][board.player.x] = '1';
  rows[board.target.y][board.target.x] = '2';
  rows[board.box.y][board.box.x] = '3';
  return rows;
}

std::string format(const Input& input) {
  std::string text = std::to_string(input.board.width) + ' ' + std::to_string(input.board.height) + ' ' +
                     std::to_string(input.plays.size()) + '\n';
  for (const std::string& row : draw(input.board)) text += row + '\n';
  for (const std::string& keys : input.plays) text += std::to_string(keys.size()) + ' ' + keys + '\n';
  return text;
}

}  // namespace gavel::sokoban
