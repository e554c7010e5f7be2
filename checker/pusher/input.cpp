#include "checker/pusher/input.hpp"

#include <utility>

#include "checker/common/reader.hpp"
#include "checker/pusher/level.hpp"

namespace pusher {
namespace {

template <typename AnyReader, typename EndLine>
Board read_board(AnyReader& reader, int largest_side, EndLine end_line) {
  Board board;
  board.columns = static_cast<int>(reader.integer("the number of columns", 1, largest_side));
  end_line();
  board.rows = static_cast<int>(reader.integer("the number of rows", 1, largest_side));
  end_line();
  for (int row = 0; row < board.rows; ++row) {
    for (const char symbol : reader.word("row " + std::to_string(row), board.columns, kSymbols)) {
      board.heights.push_back(static_cast<int>(kSymbols.find(symbol)));
    }
    end_line();
  }
  return board;
}

}  // namespace

Cases read_cases(std::string_view input, int largest_side) {
  Cases cases;
  for (Level& level : read_levels(input, largest_side)) {
    cases.boards.push_back(std::move(level.board));
    cases.lines.push_back({level.line, level.line});
  }
  if (!cases.boards.empty()) return cases;
  gavel::Reader reader(input);
  do {
    Lines lines{0, 0};
    cases.boards.push_back(read_board(reader, largest_side, [&] {
      lines.last = reader.line();
      if (lines.first == 0) lines.first = lines.last;
    }));
    cases.lines.push_back(lines);
  } while (!reader.at_end());
  return cases;
}

void validate_input(gavel::StrictReader& reader) {
  do {
    if (count_blocks(read_board(reader, kMaxSide, [&] { reader.end_line(); })) == 0)
      reader.fail("the board holds no block");
  } while (!reader.at_end());
}

std::string format_boards(const std::vector<Board>& boards) {
  std::string text;
  for (const Board& board : boards) {
    text += std::to_string(board.columns) + '\n' + std::to_string(board.rows) + '\n';
    for (const Cell cell : all_cells(board)) {
      text += kSymbols.at(board[cell]);
      if (cell.column == board.columns - 1) text += '\n';
    }
  }
  return text;
}

}  // namespace pusher
