#pragma once

#include "runner/author/search/attempt.hpp"
#include "runner/author/search/cases.hpp"
#include "runner/author/search/seeds.hpp"
#include "runner/author/search/slow.hpp"
#include "runner/spec/validate/ranges.hpp"

// The search for an input on which a submission fails.
namespace gavel {

// With fewer distinct inputs than this, finding nothing means nothing, unless there are no others.
inline constexpr std::uint64_t kFewestInputs = 20;

struct SearchOptions {
  std::uint64_t seed = 1;
  Seconds time{};
  std::uint64_t most_cases = UINT64_MAX;
  const InputDescription* left_out = nullptr;  // the inputs that fit it were searched before
};

// Cases from a description that were not fully tried, for one reason.
struct Skipped {
  std::uint64_t count = 0;
  std::string first;  // what happened to the first of them

  void add(const std::string& reason) {
    if (count++ == 0) first = reason;
  }
};

struct FailedCase {
  Attempt attempt;
  Recipe recipe;  // without a generator if it was given, or made from a slow case
  std::uint64_t number = 1;
  Seconds time{};  // since the search began
};

// Some distinct inputs that the submission passed.
struct Passed {
  std::uint64_t count = 0;
  std::size_t shortest = SIZE_MAX;
  std::size_t longest = 0;
  spec::Ranges ranges;  // if there is a description
};

struct SearchResult {
  std::vector<FailedCase> failures;  // the smallest of each kind, and the smallest of all first
  std::uint64_t cases = 0;
  Passed compared;  // their outputs were checked
  Passed only_run;
  std::vector<Recipe> recipes;  // of the first of those
  bool is_complete = false;     // the problem has no other input
  Seconds time{};
  Slowest slowest;
  SeedUse seed_use = SeedUse::sound;

  Skipped refused;     // by a validator or the reference, or the description gave no input
  Skipped doubted;     // the reference crashed, or see doubt_about()
  Skipped unanswered;  // the reference is too slow, so the submission only had to run
};

// Ends at the first failure on a small input. After one on a large input, it tries some more cases that are smaller.
// The result is the same for any number of boxes, unless a program is slow. A generator, reference or checker that
// fails first is a JudgeError; but a description may allow what the problem does not, so there the case is skipped.
SearchResult search(const StressTarget& target, const Cases& cases, const SearchOptions& options);

}  // namespace gavel
