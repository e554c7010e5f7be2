#pragma once

#include "runner/author/examples/example_runs.hpp"
#include "runner/judge/execute/runtime.hpp"

// Time limits for packages that state none.
namespace gavel {

struct Derivation {
  Seconds limit{};
  std::string reason;
  // By example's name: the runs that were made on the whole problem, and hold under the limit too.
  std::map<std::string, SubmissionResult> results;
};

// Times the examples that must be fast enough, and keeps the limit for later. Throws an InputError if there is none.
Derivation derive_time_limit(const Runtime& runtime, const Problem& problem, const std::vector<Example>& examples);

// The limit that was kept for the problem, or else one that it derives. It says which.
Seconds find_time_limit(const Runtime& runtime, const Problem& problem);

}  // namespace gavel
