#pragma once

#include "runner/author/harden/rounds.hpp"
#include "runner/author/harden/suspects.hpp"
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
  bool is_at_edge = false;            // see kEdgeProfile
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
  std::optional<Attempt> failure_on(Box& box, std::size_t suspect, const AnsweredInput& candidate) const;
  bool has_time_to_spare(Seconds time) const { return time < problem.task.limits.time.value() / 2; }
  // Why the input is not fit to be a test, if so: see doubt_about().
  std::optional<std::string> doubt_about(Box& box, const AnsweredInput& candidate) const;
  // Whether these suspects are nearly all of those that were handed in.
  bool is_nearly_everyone(const std::vector<std::size_t>& some) const;
};

struct Catch {
  std::vector<std::optional<FailedCase>> failures;  // by suspect
  std::vector<Slowest> slowest;                     // by suspect, for submissions
  std::vector<AnsweredInput> at_bounds;
  std::vector<AnsweredInput> assorted;  // of every size, as they came; not yet examined
  std::uint64_t inputs = 0;             // that the reference answered
  bool is_complete = false;             // there are no others
  bool is_cut_short = false;            // by the deadline
  Skipped doubted;
  std::uint64_t unanswered = 0;
  Slowest reference;  // among the inputs that it answered
};

// Throws a JudgeError if it can try no input.
Catch hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options);

}  // namespace gavel
