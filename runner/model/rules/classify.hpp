#pragma once

#include "runner/model/verdict.hpp"
#include "runner/sandbox/run.hpp"

// From how a run ended to its verdict.
namespace gavel {

// What a submission may use on one test. The extras are its language's allowances.
struct SolutionLimits {
  Seconds time{};
  Bytes memory;
  Bytes output;
  Seconds extra_time{};
  Bytes extra_memory;
  bool counts_stderr = true;         // towards `output`
  std::optional<int> exit_code = 0;  // that is required, if any is
};

// A run goes on to this multiple of its time limit, so that one which a busy machine merely slowed can be told apart.
inline constexpr double kOvertime = 1.5;

// The verdict that a run earns by itself. AC means only that its output is still to be checked.
ExplainedVerdict classify(const Outcome& outcome, const SolutionLimits& limits, bool reports_out_of_memory);

// For a run whose output is wrong, and whose exit code was accepted: an uncaught exception, which is then the real
// cause. Python and Java exit with 0 when a thread other than the main one dies of one.
std::optional<ExplainedVerdict> hidden_crash(const Outcome& outcome, const SolutionLimits& limits,
                                             bool reports_out_of_memory);

// Whether the run might have gone another way on a quiet machine.
bool is_doubtful(const Measurement& run, const SolutionLimits& limits);

// How a tool's run ended, as a verb phrase: "crashed (SIGSEGV, ...)", "did not finish within 60 s", "exited with code
// 3".
std::string describe_ending(const Outcome& outcome, const RunLimits& limits);

}  // namespace gavel
