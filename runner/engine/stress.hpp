#pragma once

#include "runner/engine/solve.hpp"
#include "runner/search/shrink.hpp"

namespace gavel {

struct StressOptions {
  fs::path submission;
  std::string profile;       // else all
  std::optional<long> size;  // the largest to generate
  std::uint64_t seed = 1;
  Seconds time{20};
  std::uint64_t most_cases = UINT64_MAX;
  Seconds shrink_time{30};
  fs::path out;                       // a folder that save_case() will be asked to write to, or empty
  std::optional<UserInput> from;      // the only input to try
  std::optional<std::string> answer;  // to that, for a problem without a reference
  fs::path answer_file;               // which that was read from
  bool explain = true;
};

// It brings its own inputs.
inline constexpr Preparation kForStress{.tests = false};

struct StressResult {
  SearchResult found;
  std::optional<Shrunk> shrunk;  // if there was a failure
  std::string exchange;          // with an interactor, on the shrunk input
  // Of the failure. If there is none, that of undefined behaviour on one of the first few cases.
  std::optional<Cause> cause;
};

// Whether the problem can neither generate the inputs that stress() needs nor shrink them, and so needs a draft.
bool needs_draft(const Problem& problem, const StressOptions& options);

// Throws an InputError if stress() could not start, even with a draft. It runs no program.
void require_stress_possible(const Problem& problem, const StressOptions& options);

// Searches for an input on which the submission fails, and shrinks it.
StressResult stress(const Engine& engine, const ReadyProblem& problem, const StressOptions& options);

// Saves the case as a test in a folder that `grade` takes as a problem; only its input, if it has no answer. Returns
// the input's path.
fs::path save_case(const ReadyProblem& problem, const Attempt& failure, const fs::path& folder);

}  // namespace gavel
