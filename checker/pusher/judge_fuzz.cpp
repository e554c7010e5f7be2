// The data is an input, a NUL, and an output. The judge must agree with a plain one that shares no code with it, and
// the replay must be a sound animation that ends on the judged board.

#include "checker/pusher/judge.hpp"

#include <cassert>
#include <cstdlib>
#include <pugixml.hpp>
#include <sstream>

#include "checker/pusher/drawing.hpp"
#include "checker/pusher/picture.hpp"
#include "checker/pusher/testing.hpp"
#include "checker/pusher/timeline.hpp"

namespace pusher {
namespace {

bool read_below(std::istream& output, int limit, int& value) {
  std::string token;
  if (!(output >> token)) return false;
  char* end = nullptr;
  const long number = std::strtol(token.c_str(), &end, 10);
  value = static_cast<int>(number);
  return end == token.data() + token.size() && number >= 0 && number < limit;
}

bool clears(Board board, std::istream& output) {
  Cell at;
  if (!read_below(output, board.rows, at.row) || !read_below(output, board.columns, at.column)) return false;
  if (board[at] > 0) return false;
  std::string moves;
  if (count_blocks(board) > 0) output >> moves;
  for (const char letter : moves) {
    const int down = (letter == 'D') - (letter == 'U');
    const int right = (letter == 'R') - (letter == 'L');
    if (down == 0 && right == 0) return false;
    int steps = 0;
    for (; board.contains(at) && board[at] == 0; ++steps) at = {at.row + down, at.column + right};
    if (!board.contains(at) || steps < 2) return false;
    if (const Cell behind{at.row + down, at.column + right}; board.contains(behind)) board[behind] += board[at] - 1;
    board[at] = 0;
  }
  return count_blocks(board) == 0;
}

// The index of the first case that fails.
std::optional<std::size_t> judge_plainly(const std::vector<Board>& boards, const std::string& text) {
  std::istringstream output(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (!clears(boards[index], output)) return index;
  }
  std::string extra;
  return output >> extra ? std::optional(boards.size() - 1) : std::nullopt;
}

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

// A browser drops an animation whose times do not rise from 0 to at most 1, one for each value.
void check_animations(const pugi::xml_node& node) {
  if (const std::string_view times = node.attribute("keyTimes").value(); !times.empty()) {
    assert(times.starts_with("0;"));
    assert(std::ranges::count(times, ';') ==
           std::ranges::count(std::string_view(node.attribute("values").value()), ';'));
    double before = 0;
    for (const char* rest = times.data(); rest < times.data() + times.size();) {
      char* end = nullptr;
      const double time = std::strtod(rest, &end);
      assert(end > rest && time >= before && time <= 1);
      before = time;
      rest = end + 1;
    }
  }
  for (const pugi::xml_node& child : node) check_animations(child);
}

void check_replay(const Board& board, const Judgement& judgement) {
  const std::string picture = draw_replay(board, judgement, false);
  assert(std::ranges::all_of(picture, [](char c) { return is_printable(c) || c == '\n'; }));
  pugi::xml_document document;
  const bool well_formed = document.load_string(picture.c_str());
  assert(well_formed);
  assert(judgement.fault == Fault::None || judgement.reason == document.child("svg").child_value("title"));
  check_animations(document);

  Board last_frame = empty_board(board.rows, board.columns);
  for (const Sprite& sprite : make_timeline(board, judgement).sprites) {
    if (sprite.life.until) continue;
    assert(board.contains(sprite.cell) && last_frame[sprite.cell] == 0);
    last_frame[sprite.cell] = sprite.height;
  }
  assert(last_frame == judgement.board);
}

void check_answer(std::string_view input, const std::string& output) {
  const std::vector<Board> boards = read_boards(input);
  const Judgement judgement = judge_text(input, output);
  const bool right = judgement.fault == Fault::None;
  assert(judge_plainly(boards, output) == (right ? std::nullopt : std::optional(judgement.case_index)));
  assert(judgement.reason.empty() == right && judgement.reason.size() < 250);
  assert(std::ranges::all_of(judgement.reason, is_printable));
  // A line for each row, one of column numbers, and the legend.
  assert(std::ranges::count(draw_board(judgement), '\n') == judgement.board.rows + 2);
  check_replay(boards[judgement.case_index], judgement);
}

}  // namespace
}  // namespace pusher

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  const std::size_t cut = text.find('\0');
  if (cut == text.npos) return -1;
  try {
    pusher::check_answer(text.substr(0, cut), std::string(text.substr(cut + 1)));
    return 0;
  } catch (const gavel::InputError&) {
    return -1;  // Bad inputs have a target of their own, so they stay out of this corpus.
  }
}
