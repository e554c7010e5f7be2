#pragma once

#include "runner/problem/test_rules.hpp"

namespace gavel {

// What the user wants other than the problem says. An empty value changes nothing.
struct Overrides {
  std::optional<Seconds> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;
  std::optional<Seconds> tool_time;
  std::map<std::string, LimitChange> time_by_language;
  std::map<std::string, LimitChange> memory_by_language;
  bool ignore_stderr = false;
  std::string standard;
  std::string build_command;

  fs::path checker;  // these two may be kNoProgram
  fs::path interactor;
  std::optional<Convention> checker_convention;  // the interactor's, if there is no checker
  std::vector<fs::path> solutions;               // that the command names, and that therefore are neither
  std::optional<Arguments> compare;
  std::string pattern;

  fs::path generator;
  Arguments generator_arguments{"{seed}"};
  fs::path reference;
  fs::path validator;
  std::shared_ptr<const InputDescription> description;
  std::string subtask;
  // Of new tests. If it is in the problem, they must pass its own validators too, and suit that folder.
  fs::path destination;
  bool sorts_into_groups = false;  // the command picks each test's folder, and calls suit_folder() itself

  // The rest change only how submissions are graded, and not how tests are made or a time limit is derived.
  fs::path only_test;  // an X.in, with its answer beside it
  bool file_io = false;
  std::string input_file;  // these two imply file_io, and {problem} in them is its name
  std::string output_file;
  bool allow_stdio = false;
  bool per_test_score = false;
  std::vector<TestRule> test_rules;
  std::optional<double> points;  // that the problem is worth, to which those rules refer
  bool sanitize = false;         // prepare() applies this one
  std::string encoding;          // of data that is not UTF-8
};

// The problem with all but those last ones. It runs no program, so a command can call it to refuse bad overrides early.
// Throws an InputError for one that does not apply.
Problem with_overrides(Problem problem, const Overrides& overrides);

// Whether the user has said how outputs are compared.
bool sets_comparison(const Overrides& overrides);

// From now on, new inputs have the settings and the subtasks of a test in this folder of a Kattis package, which need
// not be those of any test that is there.
void suit_folder(Problem& problem, const fs::path& folder, bool keeps_comparison);

// X.ans for X.in, or else X.out if that exists.
fs::path answer_beside(const fs::path& input);

// Converts the tests' data from the overrides' encoding, or else the answers from the one that they seem to have.
void read_data_as_utf8(Problem& problem, const Overrides& overrides);

// Applies those last ones, to a problem whose tests are final.
void apply_grading_overrides(Problem& problem, const Overrides& overrides);

}  // namespace gavel
