#include "generator/pusher/profiles.hpp"

#include <algorithm>
#include <array>

#include "checker/pusher/input.hpp"
#include "generator/pusher/fair_boards.hpp"
#include "generator/pusher/hard_boards.hpp"

namespace pusher {
namespace {

using gavel::Generated;
using gavel::Random;

constexpr int kUp = 0;
constexpr int kDown = 1;
constexpr int kLeft = 2;
constexpr int kRight = 3;

// What one case of a file may use. `turn` counts up from case to case, so that a file goes through all variants.
struct Slot {
  int size = 1;
  int budget = 0;
  int turn = 0;
  bool full = false;  // As large as the size allows.
};

using MakeCase = Planted (*)(Random&, const Slot&);

enum class Shape { Any, Line };

// `recipe` lacks its shape and limits. The board is at least `reach` cells long in `direction`.
Planted plant_case(Random& random, const Slot& slot, Recipe recipe, int direction, int reach,
                   Shape shape = Shape::Any) {
  recipe.budget = slot.budget;
  // The more piles, the more other starts work too.
  const int most_moves = (recipe.forced & kAnyBorderStart) != 0 ? 12 : 40;
  // Some shapes cannot force some features, so a shape that fails is drawn again, with slowly growing room.
  for (int failures = 0;; ++failures) {
    const int side = std::min(kMaxSide, gavel::scale(slot.size, reach, kMaxSide) + failures / 4);
    const auto draw = [&](int least) {
      return (slot.full && failures == 0) || random.percent(40) ? side : random.between(least, side);
    };
    const int along = draw(reach);
    const int across = shape == Shape::Line || slot.size == 1 ? 1 : draw(2);
    recipe.rows = direction <= kDown ? along : across;
    recipe.columns = direction <= kDown ? across : along;
    recipe.moves = std::min(reach - 2 + slot.size / 2, most_moves) + failures;
    if (const auto planted = plant_fair(random, recipe, 30 + 2 * slot.size)) return *planted;
  }
}

Recipe recipe_for(Features forced, int crowding, int spilling, bool tall = false) {
  Recipe recipe;
  recipe.forced = forced;
  recipe.crowding = crowding;
  recipe.spilling = spilling;
  recipe.tall = tall;
  return recipe;
}

Planted loose_case(Random& random, const Slot& slot) {
  return plant_case(random, slot, recipe_for(0, 20, 0), slot.turn % 4, 3);
}

Planted crowded_case(Random& random, const Slot& slot) {
  return plant_case(random, slot, recipe_for(0, 95, 10), slot.turn % 4, 3);
}

template <int Side>
Planted edge_case(Random& random, const Slot& slot) {
  return plant_case(random, slot, recipe_for(spills(Side), 40, 40), Side, 3);
}

Planted border_case(Random& random, const Slot& slot) {
  const int side = slot.turn % 4;
  const std::array<Features, 3> variants{hits_border_block(side), crosses_board(side), lands_on_border(side)};
  const int variant = slot.turn / 4 % 3;
  return plant_case(random, slot, recipe_for(variants[variant], 50, 70), side, variant == 2 ? 5 : 3);
}

Planted start_case(Random& random, const Slot& slot) {
  constexpr std::array<int, 4> kClockwise{kRight, kLeft, kUp, kDown};
  const int side = slot.turn % 4;
  const Features corner = slot.turn / 4 % 2 == 0 ? 0 : starts_on_border(kClockwise[side]);
  return plant_case(random, slot, recipe_for(starts_on_border(side) | corner, 70, 70), side, 3);
}

Planted merge_case(Random& random, const Slot& slot) {
  const int direction = slot.turn % 4;
  return plant_case(random, slot, recipe_for(merges(direction), 90, 20), direction, 5);
}

Planted tall_case(Random& random, const Slot& slot) {
  const bool exact = slot.turn / 4 % 2 == 1;
  for (;;) {
    Planted planted = plant_case(random, slot, recipe_for(exact ? kMergesTo26 : 0, exact ? 90 : 30, 90, true),
                                 slot.turn % 4, exact ? 5 : 3);
    if (exact || tallest_pile(planted.board) == kMaxLetter) return planted;
  }
}

Planted line_case(Random& random, const Slot& slot) {
  const int crowding = random.pick({0, 50, 95});
  return plant_case(random, slot, recipe_for(0, crowding, 10), slot.turn % 4, 3, Shape::Line);
}

Planted overflow_case(Random& random, const Slot& slot) {
  return plant_case(random, slot, recipe_for(kMergesPast26, 95, 100), slot.turn % 4, 5);
}

template <Goal Aim>
Planted long_case(Random& random, const Slot& slot) {
  Recipe recipe;
  recipe.rows = recipe.columns = gavel::scale(slot.size, 3, kMaxSide);
  if (slot.size == 1) recipe.rows = 1;
  // Steep after the tiny sizes, so that a stress test soon meets answers that outgrow a short move buffer.
  recipe.moves = std::max({slot.size * 2 / 3, std::min(3 * slot.size - 35, 60), gavel::scale(slot.size, 1, 160)});
  recipe.budget = slot.budget;
  return plant_long(random, recipe, Aim);
}

Planted any_case(Random& random, const Slot& slot) {
  static constexpr std::array<MakeCase, 14> kMakers{loose_case,
                                                    crowded_case,
                                                    crowded_case,
                                                    edge_case<kUp>,
                                                    edge_case<kDown>,
                                                    edge_case<kLeft>,
                                                    edge_case<kRight>,
                                                    border_case,
                                                    start_case,
                                                    merge_case,
                                                    tall_case,
                                                    line_case,
                                                    long_case<Goal::LongAnswer>,
                                                    long_case<Goal::TallPile>};
  if (slot.size == 1) return loose_case(random, slot);
  return random.pick(kMakers)(random, slot);
}

// Mostly small, so that hundreds fit into a fair file.
Planted small_case(Random& random, const Slot& slot) {
  return any_case(random, {random.between(1, std::min(slot.size, 14)), slot.budget, slot.turn, false});
}

void append_case(Generated& file, const Planted& planted) {
  file.input += format_boards({planted.board});
  file.answer += format_answer(planted.answer);
}

Generated file_of(Random& random, int size, int cases, MakeCase make) {
  Generated file;
  int budget = kFairNodes;
  const int first_turn = random.below(24);
  for (int index = 0; index < cases; ++index) {
    const Planted planted = make(random, {size, budget / (cases - index), first_turn + index, index == 0 && size > 20});
    budget -= survey(planted.board, budget).nodes;
    append_case(file, planted);
  }
  return file;
}

// One case up to size 20, and `Most` at size 100. A wrong program may be lucky on one board, but not on dozens.
template <MakeCase Make, int Most = 24>
Generated series(Random& random, int size) {
  return file_of(random, size, 1 + (Most - 1) * size * size / (gavel::kMaxSize * gavel::kMaxSize), Make);
}

Generated mixed_file(Random& random, int size) {
  return file_of(random, size, random.between(1, size == 1 ? 1 : 2 + size / 8), any_case);
}

Generated many_file(Random& random, int size) { return file_of(random, size, gavel::scale(size, 1, 400), small_case); }

// The board has its full size, and 40 blocks, at size 20. Size 80 gives 250 blocks, and size 100 gives 320.
template <Kind Which, bool Oversized = false>
Generated hard_file(Random& random, int size) {
  const int side = std::min(kMaxSide, 5 + size);
  const int blocks = size <= 20 ? 2 * size : 40 + (size - 20) * 7 / 2;
  Generated file;
  append_case(file, plant_hard(random, {Which, side, blocks, Oversized && blocks >= 40}));
  return file;
}

}  // namespace

const std::vector<gavel::Profile>& fair_profiles() {
  static const std::vector<gavel::Profile> profiles{
      {"mixed", "cases of all the other kinds, often several in a file", mixed_file},
      {"loose", "one board of scattered piles", series<loose_case, 1>},
      {"crowded", "piles side by side, which block many moves", series<crowded_case>},
      {"edge-up", "a pile must be pushed off the top", series<edge_case<kUp>>},
      {"edge-down", "a pile must be pushed off the bottom", series<edge_case<kDown>>},
      {"edge-left", "a pile must be pushed off the left side", series<edge_case<kLeft>>},
      {"edge-right", "a pile must be pushed off the right side", series<edge_case<kRight>>},
      {"border", "a forced push at or onto the border, or walk from edge to edge", series<border_case, 36>},
      {"start", "the start must be on one border, or in one corner", series<start_case>},
      {"merge", "two piles must be merged", series<merge_case>},
      {"tall", "a pile of 26, given or made by a forced merge", series<tall_case>},
      {"tower", "a tall pile is worn down block by block", series<long_case<Goal::TallPile>, 1>},
      {"line", "one row or one column", series<line_case, 48>},
      {"long", "even the shortest answer is long", series<long_case<Goal::LongAnswer>, 1>},
      {"many", "up to 400 small cases", many_file},
  };
  return profiles;
}

const std::vector<gavel::Profile>& hard_profiles() {
  static const std::vector<gavel::Profile> profiles{
      {"scattered", "played backwards at random, so most piles are single blocks", hard_file<Kind::Scattered>},
      {"stacked", "nine undos in ten take back a whole neighbouring pile, if there is one", hard_file<Kind::Stacked>},
      {"merged", "stacked, and from size 20 the planted answer merges past 26", hard_file<Kind::Stacked, true>},
      {"overflow", "small search trees in which every solution merges past 26", series<overflow_case, 8>},
  };
  return profiles;
}

}  // namespace pusher
