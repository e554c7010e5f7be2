#pragma once

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/sandbox/box.hpp"

namespace gavel {

// Calls `attempt` beside the other boxes' work. If it throws MachineTrouble, or `is_in_doubt` of its result, calls it
// once more with the machine to itself. Within a turn it only calls it, since whoever took that turn will try again.
template <typename Attempt, typename Doubt>
auto again_if_in_doubt(Box& box, Attempt attempt, Doubt is_in_doubt) {
  if (box.turn()) return attempt();
  try {
    const Box::Turn turn(box, Box::Turn::kTogether);
    auto result = attempt();
    if (!is_in_doubt(result)) return result;
  } catch (const MachineTrouble& trouble) {
    log_debug(trouble.what());
  }
  const Box::Turn turn(box, Box::Turn::kAlone);
  return attempt();
}

// The same, for work that only MachineTrouble puts in doubt.
template <typename Attempt>
auto again_after_trouble(Box& box, Attempt attempt) {
  return again_if_in_doubt(box, attempt, [](const auto&) { return false; });
}

}  // namespace gavel
