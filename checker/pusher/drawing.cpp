#include "checker/pusher/drawing.hpp"

#include <algorithm>

namespace pusher {
namespace {

std::string pile_symbol(int height) {
  if (height == 0) return ".";
  return height > kMaxLetter ? std::to_string(height) : std::string(1, static_cast<char>('a' + height - 1));
}

bool is_marked(const Judgement& judgement, Cell cell) {
  if (judgement.fault == Fault::BlocksLeft) return judgement.board[cell] > 0;
  if (judgement.fault == Fault::StartOnPile) return cell == *judgement.start;
  return judgement.illegal_move && cell == judgement.illegal_move->to;
}

std::string mark_meaning(const Judgement& judgement) {
  if (judgement.fault == Fault::BlocksLeft) return "left over";
  if (judgement.fault == Fault::StartOnPile) return "the start";
  if (!judgement.illegal_move) return "";
  return judgement.illegal_move->outcome == Outcome::TouchesPile ? "the pile that it touches" : "where it walks off";
}

std::string right_aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string ended(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

}  // namespace

std::string draw_board(const Judgement& judgement) {
  const Board& board = judgement.board;
  const int tallest = tallest_pile(board);
  const std::size_t width = pile_symbol(tallest).size() + 1;
  const bool shows_pusher = judgement.start && judgement.fault != Fault::StartOnPile;

  std::string header = "   ";
  for (int column = 0; column < board.columns; ++column) header += right_aligned(std::to_string(column), width) + ' ';
  std::string text = ended(header);
  for (int row = 0; row < board.rows; ++row) {
    std::string line = right_aligned(std::to_string(row), 2) + ' ';
    for (int column = 0; column < board.columns; ++column) {
      const Cell cell{row, column};
      const std::string symbol = shows_pusher && cell == *judgement.pusher() ? "@" : pile_symbol(board[cell]);
      line += right_aligned(is_marked(judgement, cell) ? '[' + symbol + ']' : symbol + ' ', width + 1);
    }
    text += ended(line);
  }

  std::string legend = shows_pusher ? "@ the pusher   " : "";
  if (const std::string meaning = mark_meaning(judgement); !meaning.empty()) legend += "[ ] " + meaning + "   ";
  legend += "a-z 1 to 26 blocks";
  if (tallest > kMaxLetter) legend += "   a number: that many blocks";
  return text + ended(legend);
}

}  // namespace pusher
