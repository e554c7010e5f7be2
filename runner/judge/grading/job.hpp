#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/grading/options.hpp"
#include "runner/judge/grading/stored_results.hpp"
#include "runner/model/results.hpp"
#include "runner/model/rules/score.hpp"

namespace gavel {

// For a grading that only probes a program, as `verify` does. Its results are never stored.
struct Probe {
  std::optional<Seconds> time_limit;              // in place of the problem's
  std::optional<std::vector<std::size_t>> tests;  // only these, as one pass-fail group
};

// What the jobs of one grading share.
struct GradingContext {
  // Results are kept in `results` as they finish, and found there again. Those under another `salt` are not shared.
  GradingContext(Tools& built, const GradeOptions& asked, ResultStore& results, const Sandbox& sandbox,
                 std::string_view salt = {})
      : tools(built), options(asked), store(&results), keys(std::in_place, built.builder(), sandbox, salt) {}
  GradingContext(Tools& built, const GradeOptions& asked, Probe probing = {})
      : tools(built), options(asked), probe(std::move(probing)) {}

  Tools& tools;
  const GradeOptions options;
  const Probe probe;
  ResultStore* const store = nullptr;
  std::optional<Keys> keys;  // if there is a store
  // For a grading of one submission. It hears of each final result as early as the tests' order allows, maybe twice.
  std::function<void(const TestResult&)> on_test;
};

// The grading of one submission, in three steps: build(), run() for tests in any order and in any boxes, and
// conclude(). The runs only work ahead. conclude() alone applies the rules, and runs whatever is missing or in doubt,
// so the result does not depend on how the work was shared out. Failures of the judge become JE results: only an
// interrupt gets out of these functions.
class GradingJob {
 public:
  GradingJob(GradingContext& context, const Task& task, const Submission& submission);

  // Takes over stored results, and builds the program unless those settle everything.
  void build(Box& box);

  // Several threads may call this at once.
  TestResult run(Box& box, std::size_t test) const;

  // The caller serialises these two. next_test() hands out each test once, in order, but for those that the failures so
  // far make needless.
  std::optional<std::size_t> next_test();
  void record(std::size_t test, TestResult result);

  SubmissionResult conclude(Box& box);

  std::size_t test_count() const { return task_.tests.size(); }

 private:
  Executor executor_in(Box& box) const;
  const std::vector<Group>& groups() const { return probed_groups_.empty() ? task_.groups : probed_groups_; }
  bool restore_stored();
  bool compile(Box& box);
  TestResult run_once(Box& box, std::size_t test) const;
  void list_tests(Box& box, const Evaluation& evaluation, const std::vector<std::size_t>& shown,
                  std::optional<std::size_t> first_failure);
  void list_groups(const Evaluation& evaluation);
  void add_evidence(Box& box, std::size_t deciding);
  const Solution& built_solution(Box& box);
  const TestResult& settle(Box& box, std::size_t test);
  void apply_rules(Box& box);
  void predict_needed_tests();
  void mark_rest_of_groups(std::size_t failed);
  void announce_results();

  GradingContext& context_;
  const Task& task_;
  const std::vector<std::size_t> chosen_tests_;
  std::vector<Group> probed_groups_;
  SubmissionResult result_;
  SolutionSource source_;
  std::optional<StoredResults> stored_;
  Solution solution_;
  std::vector<std::optional<TestResult>> tests_;
  std::vector<bool> needed_;
  std::size_t cursor_ = 0;
  std::size_t announced_ = 0;
  // For each test, whether it follows a sure failure in its group. Its evidence will then hardly be wanted.
  std::vector<std::atomic<bool>> after_failure_;
};

// Work on a finished result, which cannot change its verdict.
using ResultPass = void (*)(Box&, GradingContext&, const Task&, SubmissionResult&);

// All three steps, in one box.
SubmissionResult judge(Box& box, GradingContext& context, const Task& task, const Submission& submission);

}  // namespace gavel
