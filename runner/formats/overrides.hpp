#pragma once

#include "runner/model/problem.hpp"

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
  bool ignore_exit_code = false;
  std::optional<Prompts> prompts;
  std::string standard;
  std::string build_command;
  fs::path starter;

  fs::path checker;  // these two may be kNoProgram
  fs::path interactor;
  std::optional<Convention> checker_convention;  // the interactor's, if there is no checker
  std::vector<fs::path> solutions;               // that the command names, and that therefore are neither
  std::optional<Arguments> compare;
  std::string pattern;
  bool runs_unanswered = false;  // an input without an answer is no mistake: see is_unanswered()

  fs::path generator;
  Arguments generator_arguments{"{seed}"};
  fs::path reference;
  fs::path validator;
  std::shared_ptr<const InputDescription> description;
  std::string subtask;
  // Of new tests. If it is in the problem, they must pass its own validators too, and suit that folder.
  fs::path destination;
  bool sorts_into_groups = false;  // the command picks each test's folder, and calls suit_folder() itself
};

// The last step of loading a problem. It runs no program, and throws an InputError for an override that does not apply.
void apply_overrides(Problem& problem, const Overrides& overrides);

// Whether the user has said how outputs are compared.
bool sets_comparison(const Overrides& overrides);

// From now on, new inputs have the settings and the subtasks of a test in this folder of a Kattis package, which need
// not be those of any test that is there.
void suit_folder(Problem& problem, const fs::path& folder, bool keeps_comparison);

}  // namespace gavel
