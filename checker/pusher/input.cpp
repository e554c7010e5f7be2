#include "checker/pusher/input.hpp"

#include "checker/common/reader.hpp"

namespace pusher {
namespace {

// Indexed by height.
constexpr std::string_view kSymbols = ".abcdefghijklmnopqrstuvwxyz";

template <typename AnyReader, typename EndLine>
Board read_board(AnyReader& reader, EndLine end_line) {
  Board board;
  board.columns = static_cast<int>(reader.integer("the number of columns", 1, kMaxSide));
  end_line();
  board.rows = static_cast<int>(reader.integer("the number of rows", 1, kMaxSide));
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

std::vector<Board> read_boards(std::string_view input) {
  gavel::Reader reader(input);
  std::vector<Board> boards;
  do {
    boards.push_back(read_board(reader, [] {}));
  } while (!reader.at_end());
  return boards;
}

void validate_input(gavel::StrictReader& reader) {
  do {
    if (count_blocks(read_board(reader, [&] { reader.end_line(); })) == 0) reader.fail("the board holds no block");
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
