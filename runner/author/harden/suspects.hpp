#pragma once

#include "runner/author/harden/mutants.hpp"
#include "runner/author/search/attempt.hpp"
#include "runner/judge/execute/runtime.hpp"
#include "runner/model/results.hpp"

namespace gavel {

// A program that the tests accept, and that may yet be wrong.
struct Suspect {
  Solution solution;
  const SubmissionResult* graded = nullptr;  // null for a mutant
  std::string kind;                          // of a mutant
  ChangedLine line;

  bool is_mutant() const { return graded == nullptr; }
  // And so not one of the package's own wrong programs.
  bool is_handed_in() const { return graded != nullptr && !graded->submission.from_package; }
};

// Those that pass this group of a scored problem; or without a name, all the tests.
std::vector<Suspect> accepted_submissions(const Runtime& runtime, const Problem& problem,
                                          const std::vector<SubmissionResult>& results, const std::string& group);

// The results of the package's examples that pass every test, though they are meant not to.
std::vector<SubmissionResult> uncaught_examples(const Runtime& runtime, const Problem& problem);

struct Mutants {
  std::optional<Solution> control;  // the reference, built as they are
  Seconds slowest_test{};           // for that
  std::size_t possible = 0;
  std::size_t untried = 0;  // for want of effort or time
  std::size_t built = 0;
  std::vector<Suspect> accepted;
};

// Builds mutants of the reference, and runs them on the tests. Their number grows with the effort. A reference whose
// answer to a test is wrong is an InputError.
Mutants accepted_mutants(const Runtime& runtime, const Problem& problem, double effort, Clock::time_point deadline);

}  // namespace gavel
