#pragma once

#include "runner/author/search/generate.hpp"
#include "runner/judge/execute/runtime.hpp"

namespace gavel {

// What a generator makes of its seed.
enum class SeedUse {
  sound,
  unrepeatable,  // one seed gives different inputs
  constant,      // different seeds give one input, at least for a while
};

// Finds out with a few more runs. `input` is what the recipe gave before.
SeedUse seed_use(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input);

}  // namespace gavel
