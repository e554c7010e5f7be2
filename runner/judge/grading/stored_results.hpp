#pragma once

#include <optional>

#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/grading/keys.hpp"
#include "runner/judge/grading/records.hpp"
#include "runner/store/result_store.hpp"

namespace gavel {

// What is stored about one program on one problem. Any thread may use it.
class StoredResults {
 public:
  // With `afresh`, it finds nothing, but still keeps what it is given.
  StoredResults(ResultStore& store, Keys& keys, const Task& task, const SolutionSource& solution, bool afresh);

  std::optional<BuildRecord> find_build() const;
  // With its evidence, if there is any and it is wanted.
  std::optional<TestResult> find_test(std::size_t test, bool with_evidence) const;
  // Whether that failure has been investigated. It may have been in vain.
  bool find_cause(const TestResult& failure, std::optional<Cause>& cause) const;

  // Call this before running a test, so that a change to its files during the run is noticed.
  void expect_test(std::size_t test) const;

  // These keep only what another run would give again.
  void keep_build(const Build& build) const;
  void keep_test(std::size_t test, const OpenTest& opened, const TestRun& run, const TestResult& result) const;
  void keep_evidence(std::size_t test, const Evidence& evidence) const;
  void keep_cause(const OpenTest& opened, const TestResult& failure, const std::optional<Cause>& cause) const;

 private:
  std::string cause_item(const TestResult& failure) const;

  ResultStore& store_;
  Keys& keys_;
  const Task& task_;
  const SolutionSource& solution_;
  std::string program_;
  std::string build_item_;
  std::string evidence_suffix_;
  ResultStore::Records records_;
};

}  // namespace gavel
