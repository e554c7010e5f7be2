#pragma once

#include "checker/linkgame/model.hpp"
#include "generator/common/random.hpp"

// Turns a layout into a case: gives the tiles their patterns, and chooses K.

namespace gavel::linkgame {

using Question = Case (*)(Random& random, Case layout);

// Many tiles match, so that one miscounted turn anywhere changes the answer. K is mostly what some matching tile
// needs, or one less.
Case many_matches(Random& random, Case layout);

// One tile matches, often the farthest, and K is what it needs, or one less.
Case one_match(Random& random, Case layout);

// As many_matches, with patterns that become equal, or zero, in 8 or 16 bits, in a float or in a hash.
Case confusable_matches(Random& random, Case layout);

}  // namespace gavel::linkgame
