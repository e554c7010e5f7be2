#pragma once

#include "runner/engine/engine.hpp"
#include "runner/engine/grading_overrides.hpp"

namespace gavel {

// The steps of getting a problem ready, which a command may do without.
struct Preparation {
  bool tests = true;          // those that the package leaves to be generated
  bool time_limit = true;     // derived from the example submissions, if the problem states none
  bool data_as_utf8 = false;  // as the sources that will run on it are
  bool sanitize = false;
  bool cross_check = false;  // see CheckRules::cross_checks
  std::optional<GradingOverrides> grading;
};

// For a command that brings its own input, and runs no submission.
inline const Preparation kOnlyPrograms{.tests = false, .time_limit = false};

inline Preparation for_grading(const GradingOverrides& overrides) {
  return {.data_as_utf8 = overrides.only_test.empty(), .sanitize = overrides.sanitize, .grading = overrides};
}

class ReadyProblem;

// Makes the missing tests, finds the checker's convention and settles the time limit.
ReadyProblem prepare(const Engine& engine, Problem problem, const Preparation& wanted = {});

// What every command works on. Only prepare() makes one, and nothing can change it.
class ReadyProblem {
 public:
  const Problem& operator*() const { return *problem_; }
  const Problem* operator->() const { return problem_.get(); }

 private:
  friend ReadyProblem prepare(const Engine& engine, Problem problem, const Preparation& wanted);
  explicit ReadyProblem(Problem problem) : problem_(std::make_shared<const Problem>(std::move(problem))) {}

  std::shared_ptr<const Problem> problem_;
};

// Throws an InputError that names the `command` unless a solution is a program that turns an input into one output.
void require_one_output(const Problem& problem, const std::string& command);

}  // namespace gavel
