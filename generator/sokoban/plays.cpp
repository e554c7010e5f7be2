#include "generator/sokoban/plays.hpp"

#include <algorithm>
#include <vector>

namespace gavel::sokoban {
namespace {

// Writes a play key by key. Until finish(), the box stays off the target and the guide still knows a win.
class Player {
 public:
  Player(Random& random, const Board& board, const Guide& guide)
      : random_(random), board_(board), guide_(guide), state_(initial_state(board)) {}

  void visit(Point cell) {
    press_all(walk(board_, state_, [cell](Point other) { return other == cell; }).value_or(""));
  }

  void detour() {
    const int roll = random_.below(100);
    const char key = random_.pick(kKeys);
    const int side = std::max(board_.width, board_.height);
    if (roll < 35) {
      run(key, side);
    } else if (roll < 70) {
      visit(state_.box - offset(key));
      run(key, random_.percent(50) ? side : random_.between(1, side));
    } else if (roll < 80) {
      // The cells whose digit is not 0 are floor too.
      visit(random_.pick({board_.player, board_.box, board_.target}));
    } else {
      approach();
      for (int left = random_.below(guide_.keys_to_win(state_)); left > 0; --left) advance(30);
    }
  }

  std::string finish(int stumble_percent) {
    approach();
    while (state_.box != board_.target) advance(stumble_percent);
    return keys_;
  }

 private:
  void press(char key) {
    keys_ += key;
    state_ = step(board_, state_, key);
  }

  void press_all(const std::string& keys) {
    for (const char key : keys) press(key);
  }

  void approach() { press_all(guide_.approach(board_, state_).value()); }

  // Straight on, until the key has been blocked or a push would lose the game.
  void run(char key, int length) {
    for (; length > 0; --length) {
      const State before = state_;
      const State after = step(board_, before, key);
      if (after.box != before.box && guide_.keys_to_win(after) <= 0) return;
      press(key);
      if (after.player == before.player && random_.percent(70)) return;
    }
  }

  // One key along the guide's way, perhaps after a blocked one. Blocked pushes are rarer, so they get more weight.
  void advance(int stumble_percent) {
    std::string onward;
    for (const char key : kKeys) {
      const State after = step(board_, state_, key);
      if (after.player == state_.player) {
        const bool push = state_.player + offset(key) == state_.box;
        if (random_.percent(push ? 3 * stumble_percent : stumble_percent / 2)) press(key);
      } else if (guide_.keys_to_win(after) == guide_.keys_to_win(state_) - 1) {
        onward += key;
      }
    }
    press(random_.pick(onward));
  }

  Random& random_;
  const Board& board_;
  const Guide& guide_;
  State state_;
  std::string keys_;
};

// Keys that leave `state` as it is: one that is blocked, or a step and its reverse.
std::string idle_keys(Random& random, const Board& board, State state) {
  const int direction = random.below(kKeys.size());
  const State after = step(board, state, kKeys[direction]);
  if (after.box != state.box) return "";
  if (after.player == state.player) return {kKeys[direction]};
  return {kKeys[direction], kKeys[direction ^ 1]};
}

}  // namespace

std::string winning_play(Random& random, const Board& board, const Guide& guide, PlayPlan plan) {
  for (int detours = plan.detours;; detours /= 2) {
    Player player(random, board, guide);
    for (int i = 0; i < detours; ++i) player.detour();
    if (plan.crosses_target) player.visit(board.target);
    std::string keys = player.finish(detours > 0 ? 20 : 0);
    if (static_cast<int>(keys.size()) <= plan.max_keys || detours == 0) return keys;
  }
}

std::string padded(Random& random, const Board& board, const std::string& keys, int length) {
  std::vector<State> states = {initial_state(board)};
  for (const char key : keys) states.push_back(step(board, states.back(), key));
  std::vector<std::string> before_key(keys.size());
  int missing = length - static_cast<int>(keys.size());
  // An odd key can stay missing, if the player is never next to anything that blocks.
  for (int tries = 4 * missing + 100; missing > 0 && tries > 0; --tries) {
    const int place = random.below(keys.size());
    const std::string idle = idle_keys(random, board, states[place]);
    if (static_cast<int>(idle.size()) > missing) continue;
    before_key[place] += idle;
    missing -= static_cast<int>(idle.size());
  }
  std::string longer;
  for (std::size_t i = 0; i < keys.size(); ++i) longer += before_key[i] + keys[i];
  return longer;
}

std::string overshot(Random& random, std::string keys, int extra_keys) {
  const int pushes = std::min(extra_keys, random.between(0, 3));
  keys.append(pushes, keys.back());
  return keys + random_keys(random, extra_keys - pushes);
}

std::string spoilt(Random& random, const Board& board, std::string keys) {
  const int roll = random.below(100);
  const int place = random.below(keys.size());
  const char other_key = random.pick(kKeys);
  if (roll < 35) {
    keys.pop_back();
  } else if (roll < 50) {
    keys.back() = other_key;
  } else if (roll < 65) {
    keys[place] = other_key;
  } else if (roll < 75) {
    keys.erase(place, 1);
  } else {
    // The player ends on the target instead of the box.
    keys.resize(place);
    keys += walk(board, replay(board, keys), [&board](Point cell) { return cell == board.target; }).value_or("");
  }
  return keys.empty() ? std::string(1, other_key) : keys;
}

std::string random_keys(Random& random, int length) {
  std::string keys(length, ' ');
  for (char& key : keys) key = random.pick(kKeys);
  return keys;
}

}  // namespace gavel::sokoban
