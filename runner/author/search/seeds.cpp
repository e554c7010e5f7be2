#include "runner/author/search/seeds.hpp"

#include <utility>

#include "runner/base/log.hpp"

namespace gavel {

SeedUse seed_use(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input) try {
  constexpr int kSeeds = 12;
  if (recipe.is_described()) return SeedUse::sound;
  if (generate(executor, recipe) != input) return SeedUse::unrepeatable;
  // The smallest size may have only one input.
  Recipe other = recipe;
  other.size = recipe.generator->max_size;
  other.size = std::max(other.size_at(0.2), recipe.size);
  // A clock may tick once meanwhile.
  int changes = 0;
  std::string last = generate(executor, other);
  for (int i = 0; i < kSeeds && changes < 2; ++i) {
    ++other.seed;
    const std::string before = std::exchange(last, generate(executor, other));
    changes += before == last ? 0 : 1;
  }
  // So may a rare input come up, but that one comes again.
  if (changes == 1) {
    other.seed -= kSeeds;
    return generate(executor, other) == last ? SeedUse::unrepeatable : SeedUse::sound;
  }
  return changes == 0 ? SeedUse::constant : SeedUse::sound;
} catch (const JudgeError& error) {
  log_debug(error.what());
  return SeedUse::sound;
}

}  // namespace gavel
