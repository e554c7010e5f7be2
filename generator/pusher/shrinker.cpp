#include "generator/pusher/shrinker.hpp"

#include <utility>
#include <vector>

#include "checker/pusher/input.hpp"
#include "generator/common/shrinker.hpp"
#include "generator/pusher/cuts.hpp"
#include "generator/pusher/survey.hpp"
#include "solvers/pusher/beam.hpp"

namespace pusher {
namespace {

// Whether to offer `file`. `changed` is its new board, or null if cases were dropped.
using Admit = bool (*)(const std::vector<Board>& file, const Board* changed);

bool stays_fair(const std::vector<Board>& file, const Board* /*changed*/) {
  int budget = kFairNodes;
  for (const Board& board : file) {
    const Survey found = survey(board, budget);
    if (!is_fair(found, budget)) return false;
    budget -= found.nodes;
  }
  return true;
}

bool stays_solvable(const std::vector<Board>& /*file*/, const Board* changed) {
  return changed == nullptr || search::beam_search(*changed, 16).answer.has_value();
}

std::optional<std::string> find_candidate(std::string_view input, std::size_t index, Admit admit) {
  const std::vector<Board> boards = read_boards(input, kMaxSide);
  gavel::Countdown wanted(index);
  for (const gavel::Span span : gavel::spans(boards.size())) {
    const std::vector<Board> file = gavel::without(boards, span);
    if (admit(file, nullptr) && wanted.next()) return format_boards(file);
  }
  for (std::size_t number = 0; number < boards.size(); ++number) {
    std::vector<Board> file = boards;
    for (Board& cut : simpler_boards(boards[number])) {
      file[number] = std::move(cut);
      if (admit(file, &file[number]) && wanted.next()) return format_boards(file);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> shrink_fair(std::string_view input, std::size_t index) {
  return find_candidate(input, index, stays_fair);
}

std::optional<std::string> shrink_hard(std::string_view input, std::size_t index) {
  return find_candidate(input, index, stays_solvable);
}

}  // namespace pusher
