#pragma once

#include <optional>
#include <string>

#include "checker/sokoban/model.hpp"
#include "generator/common/shrinker.hpp"

// Ways to make an input smaller. Dropping keys or rows blindly nearly always turns a win into a loss, so these keep the
// rest of a play doing what it did. Each gives nothing if the result would not be a valid input.

namespace gavel::sokoban {

// Plays the first `count` keys of one play into the board.
std::optional<Input> started_later(Input input, std::size_t play, std::size_t count);

// Keeps the first `count` keys of one play, and moves the target to where the box then is.
std::optional<Input> ended_sooner(Input input, std::size_t play, std::size_t count);

// Replaces a span of keys by a shorter walk to the same cell if there is one, and drops it otherwise.
std::optional<Input> straightened(Input input, std::size_t play, Span keys);

enum class Axis { kColumns, kRows };

// Drops columns or rows, with the keys that carried the player across them. What stood there moves to the next one.
std::optional<Input> collapsed(Input input, Axis axis, Span lines);

}  // namespace gavel::sokoban
