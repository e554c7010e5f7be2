#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "runner/sandbox/run.hpp"

namespace gavel {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };

inline constexpr std::array kVerdicts{Verdict::AC,  Verdict::WA,  Verdict::TLE, Verdict::MLE,
                                      Verdict::OLE, Verdict::RTE, Verdict::CE,  Verdict::JE};

// "WA", and "wrong answer".
std::string_view to_text(Verdict verdict);
std::string_view in_words(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view text);

// A verdict with its reason.
struct ExplainedVerdict {
  Verdict verdict = Verdict::AC;
  std::string message;
  // The reason without anything that a program printed, for those who may not see the test. Empty: the same.
  std::string public_message;
};

// What a submission may use on one test. The extras are its language's allowances.
struct SolutionLimits {
  Seconds time{};
  Bytes memory;
  Bytes output;
  Seconds extra_time{};
  Bytes extra_memory;
};

// A run goes on to this multiple of its time limit, so that one which a busy machine merely slowed can be told apart.
inline constexpr double kOvertime = 1.5;

// The verdict that a run earns by itself. AC means only that its output is still to be checked.
ExplainedVerdict classify(const Outcome& outcome, const SolutionLimits& allowance, bool reports_out_of_memory);

// For a run whose output is wrong: Python and Java exit with 0 when a thread other than the main one dies of an
// exception, and then that is the real cause.
std::optional<ExplainedVerdict> thread_crash(const Outcome& outcome, const SolutionLimits& allowance,
                                             bool reports_out_of_memory);

// Whether the run might have gone another way on a quiet machine.
bool is_doubtful(const Measurement& run, const SolutionLimits& allowance);

}  // namespace gavel
