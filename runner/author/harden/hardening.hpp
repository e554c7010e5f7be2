#pragma once

#include "runner/author/harden/mutants.hpp"
#include "runner/judge/execute/runtime.hpp"
#include "runner/model/results.hpp"

namespace gavel {

struct HardenOptions {
  std::uint64_t seed = 1;
  double effort = 1;              // a factor on all the work
  std::optional<Seconds> time;    // after which the mutants and the search are cut short
  fs::path out;                   // for the tests, or empty
  bool sanitize = false;          // on new inputs, since the problem's tests alone say who is accepted
  bool keeps_comparison = false;  // see suit_folder()
};

struct Hardening {
  struct Test {
    std::string name;
    std::vector<std::string> groups;  // in a scored problem
    std::string input;
    std::optional<std::string> answer;  // none if the reference is too slow; it is then not written
    std::vector<fs::path> files;        // once it is written
    std::vector<std::string> bounds;    // that it is the first to reach
    std::optional<Seconds> slow;        // the reference's time, if that is over twice its time on any test
    bool is_assorted = false;           // it is there for mistakes that no mutant has
    std::size_t submissions = 0;        // that fail it
    bool is_disputed = false;           // nearly all of them do
  };
  // How a program fails the first new test that it does.
  struct Failure : ExplainedVerdict {
    std::size_t test = 0;
  };
  struct WrongSubmission {
    Submission submission;
    Failure failure;
    std::optional<double> score;
    std::optional<double> new_score;
  };
  struct WrongMutant {
    std::string kind;
    ChangedLine line;
    Failure failure;
  };
  struct Side {
    std::string output;
    std::vector<Submission> submissions;
  };
  struct Split {
    std::string input;
    std::vector<Side> sides;
  };

  std::vector<Test> tests;
  std::vector<WrongSubmission> wrong;
  std::vector<WrongMutant> mutants;
  std::vector<std::string> unreached_bounds;   // by the tests and by the search
  std::vector<std::string> uncaught_examples;  // the package's wrong programs that pass the new tests too
  std::vector<Split> splits;                   // without a reference

  std::size_t submissions = 0;
  std::size_t accepted = 0;  // in any group that was searched
  std::size_t possible_mutants = 0;
  std::size_t untried_mutants = 0;  // for want of effort or time
  std::size_t built_mutants = 0;
  std::size_t accepted_mutants = 0;
  std::size_t examples = 0;  // the package's wrong programs that pass its tests
  std::uint64_t inputs = 0;
  bool is_complete = true;    // there are no other inputs
  bool is_cut_short = false;  // by the time
  std::string slowest;        // the slowest run of a submission that passed, in words

  bool found_anything() const { return !tests.empty() || !splits.empty() || !uncaught_examples.empty(); }
  // Why finding nothing would mean nothing, or empty.
  std::string too_little() const;
};

// Throws an InputError if harden_tests() could not start. It runs no program.
void require_hardening_possible(const Problem& problem, const HardenOptions& options);

// Looks for what the problem's tests miss, among the `graded` submissions too, and writes tests for that to
// `options.out`. It changes no test and no grade.
Hardening harden_tests(const Runtime& runtime, const Problem& problem, const std::vector<SubmissionResult>& graded,
                       const HardenOptions& options);

}  // namespace gavel
