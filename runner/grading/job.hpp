#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "runner/execute/test_run.hpp"
#include "runner/grading/stored_results.hpp"
#include "runner/results/results.hpp"
#include "runner/rules/score.hpp"

namespace gavel {

struct GradeOptions {
  bool all_tests = false;
  bool evidence = false;         // keep some for the test that decides each rejection
  ResultStore* store = nullptr;  // where results are kept as they finish, and found again
  bool rejudge = false;          // keep results, but use none that are stored
};

// What the judging of all submissions shares.
struct GradingContext {
  Tools& tools;
  GradeOptions options;
  std::optional<Keys> keys;  // if there is a store
};

// The judging of one submission, in three steps: build(), run() for tests in any order and on any boxes, and
// conclude(). The runs only work ahead. conclude() alone applies the rules, and runs whatever is missing or in doubt,
// so the result does not depend on how the work was shared out. Failures of the judge become JE results: only an
// interrupt gets out of these functions.
class GradingJob {
 public:
  GradingJob(GradingContext& context, const Problem& problem, const Submission& submission);

  // Takes over stored results, and builds the program unless those settle everything.
  void build(Box& box);

  // Several threads may call this at once.
  TestResult run(Box& box, std::size_t test) const;

  // The caller serialises these two. next_test() hands out each test once, in order, but for those that the failures so
  // far make needless.
  std::optional<std::size_t> next_test();
  void record(std::size_t test, TestResult result);

  SubmissionResult conclude(Box& box);

  std::size_t test_count() const { return problem_.tests.size(); }

 private:
  enum class Purpose { verdict, evidence };

  bool restore_stored();
  bool compile(Box& box);
  void require_program(Box& box);
  TestResult run_once(Box& box, std::size_t test, Purpose purpose) const;
  bool wants_evidence(std::size_t test) const;
  void keep_evidence(Box& box, std::size_t deciding);
  const TestResult& settle(Box& box, std::size_t test);
  void apply_rules(Box& box);
  void predict_needed_tests();

  GradingContext& context_;
  const Problem& problem_;
  SubmissionResult result_;
  SolutionSource prepared_;
  std::optional<StoredResults> stored_;
  Solution solution_;
  std::vector<std::optional<TestResult>> tests_;
  std::vector<bool> needed_;
  std::size_t cursor_ = 0;
  std::atomic<std::size_t> first_failure_ = SIZE_MAX;  // of those recorded that are not in doubt
};

// All three steps, on one box.
SubmissionResult judge(Box& box, GradingContext& context, const Problem& problem, const Submission& submission);

}  // namespace gavel
