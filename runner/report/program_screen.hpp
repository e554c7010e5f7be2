#pragma once

#include <iosfwd>
#include <set>

#include "runner/base/progress.hpp"
#include "runner/model/problem.hpp"
#include "runner/model/results.hpp"
#include "runner/report/style.hpp"

namespace gavel {

// The terminal's report on a single submission, written as the grading goes. Between start() and finish(), any step may
// be left out or repeated: each adds only what is not on the screen yet.
class ProgramScreen {
 public:
  // `status` shares the terminal, so its line is taken away before anything is written.
  ProgramScreen(std::ostream& out, Style style, Observer& status) : out_(out), style_(style), status_(status) {}

  void start(const Problem& problem, const Submission& submission);
  bool is_started() const { return task_.has_value(); }

  // A line for a test whose result is final. Its `index` must be set.
  void show_test(const TestResult& test);
  // The outputs that have no answer, the failures, and the verdict.
  void show_verdict(const SubmissionResult& result);
  // The cause, the hint and the notes.
  void finish(const Results& results);
  // After all that, as it takes the longest to find.
  void show_small_failure(const SubmissionResult& result);

 private:
  bool was_only_run(const TestResult& test) const;
  std::string test_blocks(const SubmissionResult& result) const;
  std::string verdict_lines(const SubmissionResult& result) const;
  void write(const std::string& text);

  std::ostream& out_;
  Style style_;
  Observer& status_;
  std::optional<Task> task_;
  std::size_t name_columns_ = 0;
  std::set<std::size_t> shown_tests_;
  std::string shown_verdict_;
};

}  // namespace gavel
