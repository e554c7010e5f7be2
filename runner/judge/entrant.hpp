#pragma once

#include <memory>

#include "runner/intake/submission.hpp"
#include "runner/judge/checker.hpp"

// A submission's program: building it for a problem, and setting up its runs.
namespace gavel {

struct Entrant {
  std::shared_ptr<const Program> program;
  Profile profile = Profile::submission;
};

// The submission's files together with those that the problem includes.
struct Prepared {
  Source source;
  const Language* language = nullptr;
  Profile profile = Profile::submission;
  std::string refusal;  // if not empty, a compile error: it is too large, or its language is not allowed
};
Prepared prepare_submission(const Problem& problem, const Submission& submission, const Languages& languages);

CompileLimits compile_limits(const Problem& problem);

// One run of an entrant on one test, ready but for its stdin and stdout.
struct EntrantRun {
  Allowance allowance;
  Command command;
  std::optional<TempFolder> folder;  // a working directory of its own, if the test gives it files or lets it write

  Ruling classify(const Entrant& entrant, Outcome& outcome) const;
  // Call it before the run is rejected. Throws MachineTrouble if the machine may be the cause.
  void rule_out_trouble(Outcome& outcome) const;
};
EntrantRun set_up_run(const Trial& trial, const Entrant& entrant);

}  // namespace gavel
