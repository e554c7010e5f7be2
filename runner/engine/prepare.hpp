#pragma once

#include "runner/engine/engine.hpp"

namespace gavel {

// The slow parts of getting a problem ready, which a command may do without.
struct Preparation {
  bool tests = true;         // those that the package leaves to be generated
  bool time_limit = true;    // derived from the example submissions, if the problem states none
  bool submissions = false;  // the overrides that only grading has
};

inline constexpr Preparation kForGrading{.submissions = true};
// For a command that brings its own input, and runs no submission.
inline constexpr Preparation kOnlyPrograms{.tests = false, .time_limit = false};

class ReadyProblem;

// Applies the overrides, makes the missing tests, finds the checker's convention and settles the time limit.
ReadyProblem prepare(const Engine& engine, Problem problem, const Overrides& overrides, Preparation wanted = {});

// What every command works on. Only prepare() makes one, and nothing can change it.
class ReadyProblem {
 public:
  const Problem& operator*() const { return *problem_; }
  const Problem* operator->() const { return problem_.get(); }

 private:
  friend ReadyProblem prepare(const Engine& engine, Problem problem, const Overrides& overrides, Preparation wanted);
  explicit ReadyProblem(Problem problem) : problem_(std::make_shared<const Problem>(std::move(problem))) {}

  std::shared_ptr<const Problem> problem_;
};

// Throws an InputError that names the `command` unless one output is the problem's whole answer to an input.
void require_one_output(const Problem& problem, const std::string& command);

}  // namespace gavel
