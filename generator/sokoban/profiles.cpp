#include "generator/sokoban/profiles.hpp"

#include <algorithm>
#include <utility>

#include "generator/sokoban/boards.hpp"
#include "generator/sokoban/plays.hpp"

namespace gavel::sokoban {
namespace {

// S and T reach their limits in one input, but not in every play of it: a plain Python program would take longer than
// the time limit for two million keys.
constexpr int kKeysPerInput = 400'000;
// Kept back for each play still to come, and enough for the direct way across most boards.
constexpr int kKeysPerShortPlay = 500;

// Shares of the plays, in percent.
struct PlayMix {
  int overshot = 25;
  int crossing = 10;
  int longest = 2;
};

int side_at(int size) { return std::max(3, scale(size, 2, kMaxSide)); }
int keys_at(int size) { return std::min(kMaxKeys, 2 * (size - 1) + scale(size, 1, kMaxKeys)); }
int plays_at(int size) { return std::min(kMaxPlays, std::max(size / 2 + 1, 5 * size - 70)); }

// One side is as long as the size allows. At size 1, the board has three cells.
BoardPlan any_plan(Random& random, int size) {
  const int side = side_at(size);
  const int breadth = std::min(size, side);
  BoardPlan plan = {side, random.percent(55) ? breadth : random.between((breadth + 2) / 3, breadth)};
  if (random.percent(50)) std::swap(plan.width, plan.height);
  plan.wall_percent = random.pick({0, 6, 12, 18});
  plan.target_place = random.pick({TargetPlace::kAnywhere, TargetPlace::kBorder, TargetPlace::kCorner});
  return plan;
}

std::string guided_play(Random& random, const Board& board, const Guide& guide, PlayMix mix, int max_keys,
                        bool longest) {
  const int detours = longest ? 4 + max_keys / 500 : random.between(0, 10);
  std::string keys = winning_play(random, board, guide, {max_keys, detours, random.percent(mix.crossing)});
  const bool wins = random.percent(48);
  if (wins && random.percent(mix.overshot)) {
    const int room = std::max(0, max_keys - static_cast<int>(keys.size()));
    return overshot(random, keys, longest ? room : std::min(room, random.between(1, 12)));
  }
  if (!wins) keys = spoilt(random, board, keys);
  return longest ? padded(random, board, keys, max_keys) : keys;
}

// `make_play` takes the most keys that it should use, and whether it should use them all.
template <typename MakePlay>
Generated with_plays(Random& random, int size, const Board& board, int longest_percent, MakePlay make_play) {
  Input input = {board, {}};
  int keys_left = kKeysPerInput;
  for (int to_come = plays_at(size) - 1; to_come >= 0; --to_come) {
    const bool longest = random.percent(longest_percent) && keys_left - to_come * kKeysPerShortPlay >= keys_at(size);
    std::string keys = make_play(longest ? keys_at(size) : std::min(keys_at(size), keys_left / (to_come + 1)), longest);
    keys.resize(std::min({static_cast<int>(keys.size()), kMaxKeys, keys_left - to_come}));
    keys_left -= static_cast<int>(keys.size());
    input.plays.push_back(std::move(keys));
  }
  random.shuffle(input.plays);
  return {format(input)};
}

Generated guided(Random& random, int size, BoardPlan plan, PlayMix mix = {}) {
  const Board board = winnable_board(random, plan);
  const Guide guide(board);
  return with_plays(random, size, board, mix.longest, [&](int max_keys, bool longest) {
    return guided_play(random, board, guide, mix, max_keys, longest);
  });
}

Generated open_input(Random& random, int size) {
  BoardPlan plan = any_plan(random, size);
  plan.wall_percent = 0;
  return guided(random, size, plan);
}

Generated walls_input(Random& random, int size) {
  BoardPlan plan = any_plan(random, size);
  plan.wall_percent = random.between(15, 30);
  plan.target_place = TargetPlace::kAnywhere;
  return guided(random, size, plan);
}

template <TargetPlace kPlace>
Generated target_input(Random& random, int size) {
  BoardPlan plan = any_plan(random, size);
  plan.wall_percent = random.pick({0, 5});
  plan.target_place = kPlace;
  return guided(random, size, plan);
}

Generated line_input(Random& random, int size) {
  BoardPlan plan = {side_at(size), 1, 0, random.pick({TargetPlace::kAnywhere, TargetPlace::kCorner})};
  if (random.percent(50)) std::swap(plan.width, plan.height);
  return guided(random, size, plan);
}

Generated overshoot_input(Random& random, int size) {
  return guided(random, size, any_plan(random, size), {100, 10, 10});
}
Generated crossing_input(Random& random, int size) {
  return guided(random, size, any_plan(random, size), {25, 100, 2});
}
Generated long_input(Random& random, int size) { return guided(random, size, any_plan(random, size), {15, 10, 100}); }

Generated random_input(Random& random, int size) {
  const Board board = arbitrary_board(random, any_plan(random, size));
  return with_plays(random, size, board, 5, [&random](int max_keys, bool longest) {
    return random_keys(random, longest ? max_keys : random.between(1, max_keys));
  });
}

Generated mixed_input(Random& random, int size) {
  const Profile& other = profiles()[1 + random.below(profiles().size() - 1)];
  return other.generate(random, size);
}

}  // namespace

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"mixed", "one of the other profiles, chosen by the seed", mixed_input},
      {"walls", "many walls to walk and push against", walls_input},
      {"open", "no walls, so only the border blocks", open_input},
      {"border", "the target on the border, and the box pushed against it", target_input<TargetPlace::kBorder>},
      {"corner", "the target in a corner", target_input<TargetPlace::kCorner>},
      {"line", "one row or one column", line_input},
      {"overshoot", "keys that go on after the win", overshoot_input},
      {"crossing", "the player walks across the target first", crossing_input},
      {"long", "plays of the greatest length, most decided by the last key", long_input},
      {"random", "unguided keys, on boards that may have no win", random_input},
  };
  return all;
}

}  // namespace gavel::sokoban
