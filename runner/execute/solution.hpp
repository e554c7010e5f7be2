#pragma once

#include <memory>

#include "runner/execute/checker.hpp"
#include "runner/results/submission.hpp"

// A submission's program: building it for a problem, and setting up its runs.
namespace gavel {

struct Solution {
  std::shared_ptr<const Program> program;
  Profile profile = Profile::submission;
};

// The submission's files together with those that the problem includes.
struct SolutionSource {
  Source source;
  const Language* language = nullptr;
  Profile profile = Profile::submission;
  std::string refusal;  // if not empty, a compile error: it is too large, or its language is not allowed
};
SolutionSource prepare_submission(const Problem& problem, const Submission& submission, const Languages& languages);

CompileLimits compile_limits(const Problem& problem);

// One run of a solution on one test, ready but for its stdin and stdout.
struct SolutionRun {
  SolutionLimits allowance;
  Command command;
  std::optional<TempFolder> folder;  // a working directory of its own, if the test gives it files or lets it write

  ExplainedVerdict classify(const Solution& solution, Outcome& outcome) const;
  // Call it before the run is rejected. Throws MachineTrouble if the machine may be the cause.
  void rule_out_trouble(Outcome& outcome) const;
};
SolutionRun set_up_run(const Trial& trial, const Solution& solution);

}  // namespace gavel
