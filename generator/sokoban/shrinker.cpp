#include "generator/sokoban/shrinker.hpp"

#include <algorithm>
#include <vector>

#include "generator/sokoban/cuts.hpp"

namespace gavel::sokoban {
namespace {

// The keys of later plays are left alone: a fault that needs so many plays would make trying them all take long.
constexpr std::size_t kPlaysCutSingly = 4;
// In a play of up to this many keys, every span of keys can be tried.
constexpr std::size_t kShortPlay = 24;

// Takes the cuts in order, passes over those that gave nothing, and keeps the one that was asked for.
class Choice {
 public:
  explicit Choice(std::size_t index) : wanted_(index) {}

  template <typename Cut>
  void offer(Cut cut) {
    if (chosen_) return;
    const std::optional<Input> candidate = cut();
    if (candidate && wanted_.next()) chosen_ = format(*candidate);
  }

  const std::optional<std::string>& chosen() const { return chosen_; }

 private:
  Countdown wanted_;
  std::optional<std::string> chosen_;
};

// From nearly all of a play's keys down to one: 7/8, 3/4, 1/2, 1/4, 1/8 and so on.
std::vector<std::size_t> key_counts(std::size_t length) {
  std::vector<std::size_t> counts;
  if (length <= kShortPlay) {
    for (std::size_t count = length - 1; count > 0; --count) counts.push_back(count);
    return counts;
  }
  counts = {length - 2, length - length / 8, length - length / 4};
  for (std::size_t count = length / 2; count > 0; count /= 2) counts.push_back(count);
  return counts;
}

std::vector<Span> key_spans(std::size_t length) {
  if (length > kShortPlay) return spans(length);
  std::vector<Span> all;
  for (std::size_t count = std::min<std::size_t>(length - 1, 8); count > 0; --count) {
    for (std::size_t begin = 0; begin + count <= length; ++begin) all.push_back({begin, begin + count});
  }
  return all;
}

void offer_trimmed_ends(Choice& choice, const Input& input, std::size_t play) {
  const std::size_t length = input.plays[play].size();
  for (const std::size_t count : key_counts(length)) {
    choice.offer([&] { return started_later(input, play, count); });
    choice.offer([&] { return ended_sooner(input, play, length - count); });
  }
}

void offer_smaller_boards(Choice& choice, const Input& input) {
  const std::vector<Span> columns = spans(input.board.width, 32);
  const std::vector<Span> rows = spans(input.board.height, 32);
  // In turn, so that bold cuts of rows come before timid cuts of columns.
  for (std::size_t i = 0; i < std::max(columns.size(), rows.size()); ++i) {
    if (i < columns.size()) choice.offer([&] { return collapsed(input, Axis::kColumns, columns[i]); });
    if (i < rows.size()) choice.offer([&] { return collapsed(input, Axis::kRows, rows[i]); });
  }
}

void offer_fewer_walls(Choice& choice, const Input& input) {
  std::vector<int> walls;
  for (int cell = 0; cell < input.board.width * input.board.height; ++cell) {
    if (input.board.walls[cell]) walls.push_back(cell);
  }
  std::vector<Span> cuts = spans(walls.size(), 32);
  if (!walls.empty()) cuts.insert(cuts.begin(), {0, walls.size()});
  for (const Span span : cuts) {
    choice.offer([&] {
      Input opener = input;
      for (std::size_t i = span.begin; i < span.end; ++i) opener.board.walls[walls[i]] = false;
      return opener;
    });
  }
}

}  // namespace

std::optional<std::string> shrink(std::string_view text, std::size_t index) {
  const Input input = parse(text);
  Choice choice(index);
  for (const Span span : spans(input.plays.size(), 256)) {
    choice.offer([&] { return Input{input.board, without(input.plays, span)}; });
  }
  const std::size_t plays = std::min(input.plays.size(), kPlaysCutSingly);
  for (std::size_t play = 0; play < plays; ++play) offer_trimmed_ends(choice, input, play);
  offer_smaller_boards(choice, input);
  for (std::size_t play = 0; play < plays; ++play) {
    for (const Span span : key_spans(input.plays[play].size())) {
      choice.offer([&] { return straightened(input, play, span); });
    }
  }
  offer_fewer_walls(choice, input);
  return choice.chosen();
}

}  // namespace gavel::sokoban
