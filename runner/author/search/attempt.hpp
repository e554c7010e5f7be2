#pragma once

#include <optional>
#include <span>

#include "runner/judge/execute/runtime.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/cause.hpp"

namespace gavel {

inline Clock::time_point deadline_in(Seconds time, Clock::time_point start = Clock::now()) {
  return start + std::chrono::duration_cast<Clock::duration>(time);
}

// The problem's programs then get only twice the time limit, or `at_least`, as the reference may be a brute force.
ProblemExecutor with_hasty_reference(ProblemExecutor executor, Seconds at_least = {});

class ReferenceWatch;

// The solution that is searched for a failure.
struct StressTarget {
  const Runtime& runtime;
  const Problem& problem;
  const Solution& solution;
  TimeLimits times{};
  std::span<const ProgramSpec> witnesses{};  // see doubt_about()
  bool checks_output = true;
  ReferenceWatch* watch = nullptr;  // see doubt_about()

  ProblemExecutor in(Box& box) const { return {box, runtime.tools, problem, times}; }
  // The same, with a bound on the time of the reference and the problem's other programs.
  StressTarget with_tool_time(Seconds time) const;
};

// The submission's run on one input.
struct Attempt {
  std::string input;
  std::optional<std::string> answer;  // without one, see judges_alone()
  std::string output;                 // its start
  CheckResult result;
  Outcome outcome;

  bool failed() const { return result.verdict != Verdict::AC; }
  // The judge has failed, and has found nothing against the submission or the reference.
  bool is_undecided() const { return result.verdict == Verdict::JE && !result.bad_answer; }
};

// Whether a wrong output shows without the reference's answer, as it does to an interactor.
bool judges_alone(const Task& task);

// A failure that the machine may have caused is run again alone.
Attempt attempt(Box& box, const StressTarget& target, std::string input, std::optional<std::string> answer);

// What the solution and the interactor say to each other on that input; empty if there is no interactor.
std::string exchange_in(const StressTarget& target, const Attempt& failure);

std::optional<Cause> cause_of(const StressTarget& target, const Attempt& failure);

}  // namespace gavel
