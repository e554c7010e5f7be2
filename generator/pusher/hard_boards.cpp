#include "generator/pusher/hard_boards.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace pusher {
namespace {

// The last three moves: merge two piles on the border past 26, bounce off a block, and push them over the edge.
Planted oversized_ending(gavel::Random& random, int side) {
  const int outwards = random.below(4);
  const Direction step = kDirections[outwards];
  const int along = random.between(1, side - 2);
  const int edge = outwards % 2 == 0 ? 0 : side - 1;
  const Cell border = outwards < 2 ? Cell{edge, along} : Cell{along, edge};
  const int height = random.between(kMaxLetter + 1, kMaxLetter + 6);
  const int bounce = random.between(4, side - 2);
  Planted planted{empty_board(side, side)};
  rewind_move(planted, {border, outwards}, height - 1);
  rewind_move(planted, {moved(border, step, -bounce), outwards ^ 1}, 0);
  rewind_move(planted, {moved(border, step, -1), outwards}, random.between(height - kMaxLetter, 12));
  return planted;
}

int piles_around(const Board& board, Cell cell) {
  int piles = 0;
  for (const Direction direction : kDirections) piles += board[moved(cell, direction)] > 0 ? 1 : 0;
  return piles;
}

// Of `draws` random cells for the new pile, the one beside the most piles. Packing them keeps lanes open elsewhere.
Cell snug_cell(gavel::Random& random, const Board& board, const std::vector<Undo>& undos, int draws) {
  Cell best = random.pick(undos).pile;
  for (int draw = 1; draw < draws; ++draw) {
    const Cell cell = random.pick(undos).pile;
    if (piles_around(board, cell) > piles_around(board, best)) best = cell;
  }
  return best;
}

// `undos` come in order of the length of the walk.
Cell near_cell(gavel::Random& random, const std::vector<Undo>& undos) {
  Cell cell = undos.front().pile;
  for (const Undo& undo : undos) {
    if (undo.pile != cell && !random.percent(80)) break;
    cell = undo.pile;
  }
  return cell;
}

void rewind_at_random(gavel::Random& random, Kind kind, Planted& planted, std::vector<Undo> undos, int draws) {
  const bool greedy = kind != Kind::Scattered && random.percent(90);
  if (kind != Kind::Towers) {
    const bool near = kind == Kind::ShortWalks && !planted.answer.moves.empty();
    const Cell cell = near ? near_cell(random, undos) : snug_cell(random, planted.board, undos, draws);
    undos.erase(std::remove_if(undos.begin(), undos.end(), [&](const Undo& undo) { return undo.pile != cell; }),
                undos.end());
  }
  std::vector<Undo> onto_piles;
  std::copy_if(undos.begin(), undos.end(), std::back_inserter(onto_piles),
               [&](const Undo& undo) { return blocks_behind(planted.board, undo) > 0; });
  const Undo undo = random.pick(greedy && !onto_piles.empty() ? onto_piles : undos);
  const int most = std::min(blocks_behind(planted.board, undo), kMaxLetter - 1);
  rewind_move(planted, undo, greedy ? most : random.between(0, most));
}

// On a filling board the pusher often walls itself in. It then steps back, and further the longer it has been stuck.
std::optional<Planted> play_backwards(gavel::Random& random, Kind kind, Planted ending, int blocks, int draws) {
  constexpr int kPatience = 1000;
  const std::size_t wanted = blocks - count_blocks(ending.board) + 1;
  std::vector<Planted> history{std::move(ending)};
  std::size_t record = 0;
  for (int dead_ends = 0; history.size() < wanted;) {
    if (history.size() > record) {
      record = history.size();
      dead_ends = 0;
    }
    const std::vector<Undo> undos = possible_undos(history.back(), 1);
    if (!undos.empty()) {
      history.push_back(history.back());
      rewind_at_random(random, kind, history.back(), undos, draws);
      continue;
    }
    if (++dead_ends > kPatience || history.size() == 1) return std::nullopt;
    const int steps = random.percent(80) ? 1 : random.between(1, 2 + dead_ends / 15);
    history.resize(std::max(1, static_cast<int>(history.size()) - steps));
  }
  return history.back();
}

}  // namespace

Planted plant_hard(gavel::Random& random, const HardRecipe& recipe) {
  // Free play jams at about 280 blocks on the full board. Every few failures make it pack the piles more tightly.
  for (int failures = 0;; ++failures) {
    Planted ending =
        recipe.oversized_merge ? oversized_ending(random, recipe.side) : Planted{empty_board(recipe.side, recipe.side)};
    if (const auto planted = play_backwards(random, recipe.kind, std::move(ending), recipe.blocks, 1 + failures / 3))
      return *planted;
  }
}

}  // namespace pusher
