#pragma once

#include "runner/author/search/attempt.hpp"
#include "runner/author/search/generate.hpp"
#include "runner/author/search/seeds.hpp"
#include "runner/author/search/slow.hpp"

// The search for an input on which a submission fails.
namespace gavel {

struct SearchOptions {
  std::vector<Recipe> profiles;  // each with its largest size
  std::uint64_t seed = 1;
  Seconds time{};
  std::uint64_t most_cases = UINT64_MAX;
};

// Cases from a description that were not fully tried, for one reason.
struct Skipped {
  std::uint64_t count = 0;
  std::string first;  // what happened to the first of them
};

struct SearchResult {
  std::optional<Attempt> failure;
  Recipe recipe;  // of the failure; without a generator if it was found by climbing
  std::uint64_t cases = 0;
  std::uint64_t distinct = 0;  // inputs among them
  Seconds time{};
  Slowest slowest;
  SeedUse seed_use = SeedUse::sound;

  Skipped refused;     // by a validator or the reference, or the description gave no input
  Skipped doubted;     // the reference crashed, or see doubt_about()
  Skipped unanswered;  // the reference is too slow, so the submission only had to run
};

// The recipe of a search's case number `index`. Sizes rise in sweeps: many small cases, then a few up to the largest.
Recipe recipe_at(const SearchOptions& options, std::uint64_t index);

// Finds the first failing case, the same one for any number of boxes. A generator, reference or checker that fails
// before it is a JudgeError; but a description may allow what the problem does not, so there the case is skipped.
SearchResult search(const StressTarget& target, const SearchOptions& options);

}  // namespace gavel
