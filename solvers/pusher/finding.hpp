#pragma once

#include <optional>
#include <vector>

#include "checker/pusher/board.hpp"

namespace pusher::search {

// The result of one search.
struct Finding {
  std::optional<Answer> answer;
  // Without an answer: whether every position was tried, so that none exists.
  bool exhausted = false;
  // After a beam search without an answer: the piles of the best position in the last level.
  std::vector<Cell> leftovers;
};

}  // namespace pusher::search
