#pragma once

#include "runner/author/harden/suspects.hpp"
#include "runner/author/search/search.hpp"
#include "runner/author/verify/bounds.hpp"
#include "runner/judge/execute/runtime.hpp"

// Running all the suspects on the same new inputs.
namespace gavel {

// An input with the reference's answer.
struct AnsweredInput {
  std::string input;
  std::optional<std::string> answer;  // none if the reference is too slow
  std::set<std::size_t> bounds;       // the missed ones that it reaches
  Seconds time{};                     // the reference's
};

struct Lineup {
  const Runtime& runtime;
  const Problem& problem;
  std::vector<Suspect> suspects;
  std::optional<Solution> control;  // see Mutants
  std::vector<ProgramSpec> witnesses;

  StressTarget target(std::size_t suspect) const {
    return {runtime, problem, suspects[suspect].solution, {}, witnesses};
  }
  // The suspect's run, if it fails. A mutant's failure counts only where the reference itself has time to spare.
  std::optional<Attempt> failure_on(Box& box, std::size_t suspect, const std::string& input,
                                    const std::optional<std::string>& answer) const;
  // Whether this many submissions are nearly all of them.
  bool is_nearly_everyone(std::size_t count) const;
};

struct HuntOptions {
  std::uint64_t seed = 1;
  Seconds time{};
  std::optional<Seconds> patience;  // it ends early once it has found nothing for this long
};

struct Catch {
  std::vector<SearchResult> failures;  // by suspect
  std::vector<Slowest> slowest;        // by suspect, for submissions
  std::vector<AnsweredInput> at_bounds;
  std::vector<AnsweredInput> slow;      // the slowest few for the reference
  std::vector<AnsweredInput> assorted;  // some small and middling ones as they came, not yet examined
  std::uint64_t inputs = 0;
  Skipped doubted;
  std::uint64_t unanswered = 0;
  Slowest reference;  // among the inputs that it answered
};

// Throws a JudgeError if it can try no input.
Catch hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options);

}  // namespace gavel
