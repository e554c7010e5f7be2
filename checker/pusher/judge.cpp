#include "checker/pusher/judge.hpp"

#include <algorithm>
#include <utility>

#include "checker/common/input_error.hpp"
#include "checker/pusher/output_stream.hpp"

namespace pusher {
namespace {

// More than gavel::quote shows, so that it marks the cut.
constexpr std::size_t kKeptBytes = 32;

std::string cell_name(Cell cell) {
  return "row " + std::to_string(cell.row) + ", column " + std::to_string(cell.column);
}

// Always false, to end the caller's step.
bool reject(Judgement& judgement, Fault fault, const std::string& cause, const std::string& place = "") {
  judgement.fault = fault;
  judgement.reason = "case " + std::to_string(judgement.case_index + 1) + place + ": " + cause;
  return false;
}

struct Token {
  std::string head;
  std::optional<int> value;  // Clamped to just outside any board.
  Stretch place;
};

Token read_token(OutputStream& output) {
  Token token;
  token.place.first = output.spot();
  int magnitude = 0;
  bool digits = false;
  bool junk = false;
  while (!junk || token.head.size() < kKeptBytes) {
    const int byte = output.next_byte();
    if (byte == EOF) break;
    if (byte >= '0' && byte <= '9') {
      magnitude = std::min(magnitude * 10 + (byte - '0'), kLargestSide);
      digits = true;
    } else if (!token.head.empty() || (byte != '+' && byte != '-')) {
      junk = true;
    }
    if (token.head.size() < kKeptBytes) token.head += static_cast<char>(byte);
  }
  if (digits && !junk) token.value = token.head[0] == '-' ? -magnitude : magnitude;
  token.place.last = output.last_spot();
  return token;
}

// Goes to the next token. If there is none, that is the fault.
bool find_token(OutputStream& output, Fault fault, const std::string& cause, Judgement& judgement) {
  if (output.next_token()) return true;
  judgement.fault_place = {output.spot(), output.spot()};
  return reject(judgement, fault, cause);
}

bool read_coordinate(OutputStream& output, const std::string& name, int size, int& value, Judgement& judgement) {
  if (!find_token(output, Fault::CutShort, "the output ends before the start " + name, judgement)) return false;
  const Token token = read_token(output);
  judgement.fault_place = token.place;
  if (!token.value) {
    return reject(judgement, Fault::BadStart,
                  "the start " + name + " must be an integer, not " + gavel::quote(token.head));
  }
  value = *token.value;
  if (value >= 0 && value < size) return true;
  return reject(judgement, Fault::StartOutside,
                "the start " + name + " " + gavel::quote(token.head) + " is off the board, whose " + name +
                    "s run from 0 to " + std::to_string(size - 1));
}

bool read_start(OutputStream& output, Judgement& judgement) {
  if (!find_token(output, Fault::NoAnswer, "the program printed no answer for this case", judgement)) return false;
  const Spot first = output.spot();
  Cell start;
  if (!read_coordinate(output, "row", judgement.board.rows, start.row, judgement) ||
      !read_coordinate(output, "column", judgement.board.columns, start.column, judgement)) {
    return false;
  }
  judgement.start = start;
  judgement.start_place = judgement.fault_place = {first, output.last_spot()};
  if (judgement.board[start] == 0) return true;
  return reject(judgement, Fault::StartOnPile, "the start at " + cell_name(start) + " is on a pile");
}

std::string broken_rule(const Board& board, const Move& move) {
  if (move.outcome == Outcome::TouchesPile) return "the pile at " + cell_name(move.to) + " touches the pusher";
  if (count_blocks(board) == 0)
    return "the board is already clear, so the pusher walks off it from " + cell_name(move.from);
  return "no pile lies ahead of " + cell_name(move.from) + ", so the pusher walks off the board";
}

bool play_letter(char letter, Judgement& judgement) {
  const auto place = [&] { return ", move " + std::to_string(judgement.moves.size() + 1); };
  const int direction = direction_index(letter);
  if (direction < 0) {
    return reject(judgement, Fault::BadLetter, gavel::quote({&letter, 1}) + " is not one of U, D, L and R", place());
  }
  const Move move = plan_move(judgement.board, *judgement.pusher(), kDirections[direction]);
  if (move.outcome != Outcome::Pushes) {
    judgement.illegal_move = move;
    return reject(judgement, Fault::IllegalMove, broken_rule(judgement.board, move), place() + " (" + letter + ")");
  }
  push(judgement.board, move);
  judgement.moves.push_back(move);
  return true;
}

bool play_moves(OutputStream& output, Judgement& judgement) {
  // An empty board takes no move token: the next token belongs to the next case.
  if (count_blocks(judgement.board) == 0) return true;
  if (!find_token(output, Fault::CutShort, "the output ends before the moves", judgement)) return false;
  judgement.first_move = output.spot();
  for (int byte = output.next_byte(); byte != EOF; byte = output.next_byte()) {
    judgement.fault_place = {output.last_spot(), output.last_spot()};
    if (!play_letter(static_cast<char>(byte), judgement)) return false;
  }
  const int left = count_blocks(judgement.board);
  if (left == 0) return true;
  judgement.fault_place = {output.spot(), output.spot()};
  const std::vector<Cell> piles = pile_cells(judgement.board);
  const std::string where = piles.size() == 1 ? "at " : "in " + counted(piles.size(), "pile") + ", the first at ";
  return reject(judgement, Fault::BlocksLeft,
                counted(left, "block") + (left == 1 ? " is" : " are") + " left after " +
                    counted(judgement.moves.size(), "move") + ", " + where + cell_name(piles.front()));
}

Judgement judge_case(const std::vector<Board>& boards, std::size_t index, OutputStream& output) {
  Judgement judgement;
  judgement.case_index = index;
  judgement.board = boards[index];
  if (read_start(output, judgement)) play_moves(output, judgement);
  return judgement;
}

}  // namespace

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

Judgement judge(const std::vector<Board>& boards, std::FILE* output) {
  OutputStream stream(output);
  Judgement first;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    Judgement current = judge_case(boards, index, stream);
    if (current.fault != Fault::None) return current;
    if (index + 1 == boards.size() && stream.next_token()) {
      const Token extra = read_token(stream);
      current.fault_place = extra.place;
      reject(current, Fault::ExtraOutput,
             "the last board is clear, but the output goes on with " + gavel::quote(extra.head));
      return current;
    }
    if (index == 0) first = std::move(current);
  }
  return first;
}

std::optional<Lines> find_answer(const std::vector<Board>& boards, std::size_t case_index, std::FILE* output) {
  OutputStream stream(output);
  for (std::size_t index = 0;; ++index) {
    const Judgement current = judge_case(boards, index, stream);
    if (current.fault != Fault::None) return std::nullopt;
    if (index == case_index) return Lines{current.start_place.first.line, stream.spot().line};
  }
}

}  // namespace pusher
