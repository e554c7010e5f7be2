#pragma once

#include "runner/model/problem.hpp"
#include "runner/model/test_rules.hpp"

namespace gavel {

// What changes only how submissions are graded, and not how tests are made or a time limit is derived.
struct GradingOverrides {
  fs::path only_test;            // an X.in, with its answer beside it
  bool may_lack_answer = false;  // that test is then only run
  bool file_io = false;
  std::string input_file;  // these two imply file_io, and {problem} in them is its name
  std::string output_file;
  bool allow_stdio = false;
  bool per_test_score = false;
  std::vector<TestRule> test_rules;
  std::optional<double> points;  // that the problem is worth, to which those rules refer
  bool sanitize = false;
  std::string encoding;  // of data that is not UTF-8
  bool all_tests = false;
  bool small_inputs = true;  // on which rejected programs fail are looked for, and shown to their authors
  fs::path solution;         // the teacher's, which must get full marks
};

// X.ans for X.in, or else X.out if that exists.
fs::path answer_beside(const fs::path& input);

// Converts the tests' data from this encoding; without one, only the answers, from the one that they seem to have.
void read_data_as_utf8(Problem& problem, const std::string& encoding);

// Gives the task the files for input and output that the overrides name.
void use_files(Task& task, const GradingOverrides& overrides);

// For a problem whose tests are final.
void apply_grading_overrides(Problem& problem, const GradingOverrides& overrides);

}  // namespace gavel
