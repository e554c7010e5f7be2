#pragma once

#include <memory>

#include "runner/judge/execute/executor.hpp"
#include "runner/judge/execute/open_test.hpp"
#include "runner/model/rules/classify.hpp"

// The one way to build and start a solution, be it a submission, a package's example or the reference.
namespace gavel {

class Variants;
struct SuiteRun;

// How the run of a variant departs from the problem's rules. Its stderr is not counted.
struct Leeway {
  unsigned memory_factor = 1;
  std::vector<std::string> environment;
  std::vector<std::string> readable;
  bool may_write = false;  // in a folder of its own
};

struct Solution {
  std::shared_ptr<const Program> program;
  Profile profile = Profile::submission;
  // It makes answers, so it has the limits for tools and a folder to write in, and may use stdin and stdout even where
  // submissions must use files.
  bool is_reference = false;
  std::shared_ptr<Variants> variants;  // see solution_of(); without them, Task::sanitizes does not apply
  std::optional<Leeway> leeway;
  // The run of a whole suite, which its cases share. Without this, each is only run alone.
  std::shared_ptr<OnceMap<std::shared_ptr<const SuiteRun>>> whole_suite;
};

// Builds it under the problem's limits; again, if the machine may be why that failed.
Build build_solution(const Executor& executor, const SolutionSource& source);

// Where the "program" of an output-only problem holds its output for the test, if it has one.
fs::path output_for(const Program& outputs, const std::string& test);

// What a submission in the language (null for a script) may use on the test. `time` replaces the problem's limit.
SolutionLimits effective_limits(const Task& task, const OpenTest& test, const Language* language,
                                std::optional<Seconds> time = {});

// One run of a solution on one test. The task type connects its stdin and stdout, and runs the command.
class SolutionRun {
 public:
  SolutionRun(const Executor& executor, const OpenTest& test, const Solution& solution);

  ExplainedVerdict classify(Outcome& outcome) const;
  // Call it before the run is rejected. Throws MachineTrouble if the machine may be the cause.
  void rule_out_trouble(Outcome& outcome) const;
  // The solution's own, and any that the run has written.
  void copy_files_to(const fs::path& to) const;

  SolutionLimits limits;
  Command command;

 private:
  void give_folder(const Task& task, const OpenTest& test, const fs::path& top, bool writable);

  const Solution& solution_;
  std::optional<TempFolder> folder_;
};

}  // namespace gavel
