#include "generator/pusher/fair_boards.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace pusher {
namespace {

template <typename Wanted>
bool narrow(std::vector<Undo>& undos, Wanted wanted) {
  std::vector<Undo> kept;
  std::copy_if(undos.begin(), undos.end(), std::back_inserter(kept), wanted);
  if (kept.empty()) return false;
  undos = std::move(kept);
  return true;
}

Undo choose_undo(gavel::Random& random, const Recipe& recipe, const Board& board, std::vector<Undo> undos) {
  const bool crowded = random.percent(recipe.crowding) &&
                       narrow(undos, [&](const Undo& undo) { return blocks_behind(board, undo) > 0; });
  if (!crowded && random.percent(recipe.spilling)) {
    narrow(undos, [&](const Undo& undo) { return !board.contains(undo.behind()); });
  }
  return random.pick(undos);
}

int choose_taken(gavel::Random& random, const Recipe& recipe, const Board& board, const Undo& undo) {
  if (board.contains(undo.behind())) {
    const int most = std::min(board[undo.behind()], kMaxLetter - 1);
    return random.percent(50) ? most : random.between(0, most);
  }
  // A pile too tall for a letter has to be split by a later undo, which makes the merge.
  const bool oversized = (recipe.forced & kMergesPast26) != 0 && tallest_pile(board) == 0;
  if (oversized) return random.between(kMaxLetter, 2 * kMaxLetter - 2);
  if (recipe.tall && random.percent(80)) return random.percent(70) ? kMaxLetter - 1 : random.between(8, kMaxLetter - 2);
  return random.pick({0, 0, 1, 1, 2, 3, 5});
}

bool meets(const Recipe& recipe, const Board& board, const Survey& found) {
  return found.nodes <= recipe.budget && tallest_pile(board) <= kMaxLetter && found.forces(recipe.forced) &&
         found.forces(kMergesPast26) == ((recipe.forced & kMergesPast26) != 0);
}

int length(const Planted& planted) { return static_cast<int>(planted.answer.moves.size()); }

// Chance alone seldom ends backward play in a given corner. This tries one more undo that does.
std::optional<Planted> with_forced_start(gavel::Random& random, const Recipe& recipe, Planted planted,
                                         std::vector<Undo> undos) {
  const Features wanted = recipe.forced & kAnyBorderStart;
  const auto starts_there = [&](const Undo& undo) {
    return (borders_of(planted.board, moved(undo.pile, kDirections[undo.direction], -2)) & wanted) == wanted;
  };
  if (wanted == 0 || !narrow(undos, starts_there)) return std::nullopt;
  const Undo undo = random.pick(undos);
  rewind_move(planted, undo, choose_taken(random, recipe, planted.board, undo));
  if (!meets(recipe, planted.board, survey(planted.board, recipe.budget))) return std::nullopt;
  return planted;
}

// Plays backwards from `planted`, and returns the last board on the way that meets the recipe.
std::optional<Planted> grow(gavel::Random& random, const Recipe& recipe, Planted planted) {
  std::optional<Planted> best;
  for (int refusals = 0; length(planted) < recipe.moves && refusals < 6;) {
    const std::vector<Undo> undos = possible_undos(planted, 0);
    if (undos.empty()) break;
    if (auto ended = with_forced_start(random, recipe, planted, undos)) best = std::move(ended);
    const Undo undo = choose_undo(random, recipe, planted.board, undos);
    Planted next = planted;
    rewind_move(next, undo, choose_taken(random, recipe, planted.board, undo));
    const Survey found = survey(next.board, recipe.budget);
    if (found.nodes > recipe.budget) {
      ++refusals;
      continue;
    }
    planted = std::move(next);
    if (meets(recipe, planted.board, found)) best = planted;
  }
  return best;
}

struct Contender {
  Planted planted;
  int shortest = 0;
  std::int64_t cost = 0;
};

// Small trees leave room to grow. A short cut, such as a push off the edge, undoes the point of growing.
std::int64_t growth_cost(const Planted& planted, const Survey& found, Goal goal) {
  const std::int64_t cost = std::int64_t{found.nodes} * (1 + length(planted) - found.shortest) << 16;
  const int tallest = tallest_pile(planted.board);
  return goal == Goal::TallPile ? cost / (tallest * tallest * tallest) : cost;
}

// Keeps `contenders` in order of cost.
void add_contenders(gavel::Random& random, const Recipe& recipe, Goal goal, const Planted& parent,
                    std::vector<Contender>& contenders) {
  constexpr std::size_t kSampled = 8;
  std::vector<Undo> shuffled = possible_undos(parent, 0);
  random.shuffle(shuffled);
  // Taking a whole neighbour back adds a move without adding a pile, so those undos come first.
  std::vector<Undo> undos;
  for (const bool onto_pile : {true, false}) {
    std::copy_if(shuffled.begin(), shuffled.end(), std::back_inserter(undos),
                 [&](const Undo& undo) { return (blocks_behind(parent.board, undo) > 0) == onto_pile; });
  }
  undos.resize(std::min(undos.size(), kSampled));
  for (const Undo& undo : undos) {
    Planted next = parent;
    rewind_move(next, undo, std::min(blocks_behind(parent.board, undo), kMaxLetter - 1));
    const auto same_board = [&](const Contender& other) {
      return other.planted.board == next.board && other.planted.answer.start == next.answer.start;
    };
    if (std::any_of(contenders.begin(), contenders.end(), same_board)) continue;
    const Survey found = survey(next.board, recipe.budget);
    if (!is_fair(found, recipe.budget)) continue;
    const std::int64_t cost = growth_cost(next, found, goal);
    const auto dearer = [&](const Contender& other) { return other.cost > cost; };
    contenders.insert(std::find_if(contenders.begin(), contenders.end(), dearer),
                      {std::move(next), found.shortest, cost});
  }
}

}  // namespace

std::optional<Planted> plant_fair(gavel::Random& random, const Recipe& recipe, int attempts) {
  std::optional<Planted> best;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    std::optional<Planted> grown = grow(random, recipe, {empty_board(recipe.rows, recipe.columns)});
    if (grown && (!best || length(*grown) > length(*best))) best = std::move(grown);
    // The longer the search has taken, the shorter the answer that will do.
    if (best && length(*best) + attempt >= recipe.moves) break;
  }
  return best;
}

Planted plant_long(gavel::Random& random, const Recipe& recipe, Goal goal) {
  const std::size_t width = 2 + recipe.moves / 16;
  std::vector<Contender> beam{{{empty_board(recipe.rows, recipe.columns)}}};
  Contender best;
  for (int move = 0; move < recipe.moves && !beam.empty(); ++move) {
    std::vector<Contender> next;
    for (const Contender& parent : beam) add_contenders(random, recipe, goal, parent.planted, next);
    next.resize(std::min(next.size(), width));
    for (const Contender& contender : next) {
      if (contender.shortest > best.shortest) best = contender;
    }
    beam = std::move(next);
  }
  return best.planted;
}

}  // namespace pusher
