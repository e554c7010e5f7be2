#pragma once

#include <optional>

#include "runner/execute/task_type.hpp"
#include "runner/search/generate.hpp"

// The search for an input on which a submission fails.
namespace gavel {

// The solution that is searched for a failure.
struct StressTarget {
  const Runtime& runtime;
  const Problem& problem;
  const Solution& solution;
  TimeLimits times{};

  Executor in(Box& box) const { return {box, runtime.tools, problem, times}; }
};

// The submission's run on one input.
struct Attempt {
  std::string input;
  std::string answer;
  std::string output;  // its start
  CheckResult result;
  Outcome outcome;
};
// A failure that the machine may have caused is run again alone.
Attempt attempt(Box& box, const StressTarget& target, std::string input, std::string answer);

struct SearchOptions {
  std::vector<Recipe> profiles;  // each with its largest size
  std::uint64_t seed = 1;
  Seconds time{};
  std::uint64_t most_cases = UINT64_MAX;
};

struct SearchResult {
  std::optional<Attempt> failure;
  Recipe recipe;  // of the failure
  std::uint64_t cases = 0;
  Seconds time{};
};

// The recipe of a search's case number `index`. Sizes rise in sweeps: many small cases, then a few up to the largest.
Recipe recipe_at(const SearchOptions& options, std::uint64_t index);

// Finds the first failing case, the same one for any number of boxes. A generator, reference or checker that fails
// before it is a JudgeError.
SearchResult search(const StressTarget& target, const SearchOptions& options);

}  // namespace gavel
