#include "solvers/sokoban/plain.hpp"

#include "checker/sokoban/model.hpp"

namespace gavel::sokoban {
namespace {

// The board as one string, inside a frame of walls.
std::string framed(const Board& board) {
  const std::string edge(board.width + 2, '4');
  std::string cells = edge;
  for (const std::string& row : draw(board)) cells += '4' + row + '4';
  return cells + edge;
}

bool box_arrives(std::string cells, int row_length, const std::string& keys) {
  int player = static_cast<int>(cells.find('1'));
  for (const char key : keys) {
    const int stride = key == 'u' || key == 'd' ? row_length : 1;
    const int move = key == 'u' || key == 'l' ? -stride : stride;
    if (cells[player + move] == '3') {
      char& behind = cells[player + 2 * move];
      if (behind == '2') return true;
      if (behind == '4') continue;
      behind = '3';
      cells[player + move] = '0';
    }
    if (cells[player + move] != '4') player += move;
  }
  return false;
}

}  // namespace

std::string solve_plainly(std::string_view text) {
  const Input input = parse(text);
  const std::string cells = framed(input.board);
  std::string answer;
  for (const std::string& keys : input.plays)
    answer += box_arrives(cells, input.board.width + 2, keys) ? "YES\n" : "NO\n";
  return answer;
}

}  // namespace gavel::sokoban
