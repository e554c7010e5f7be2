#include "runner/model/rules/classify.hpp"

#include <fmt/core.h>

#include <csignal>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/rules/diagnostics.hpp"

namespace gavel {
namespace {

constexpr double kNearTheLimit = 0.8;

ExplainedVerdict time_verdict(const Outcome& outcome, const SolutionLimits& limits) {
  if (outcome.stopped_by == Limit::wall && outcome.cpu <= limits.time + limits.extra_time) {
    return {Verdict::TLE, fmt::format("wall time ran out after {:.1f} s, with {:.2f} s of CPU time used: the program "
                                      "slept, or waited for something that never came",
                                      outcome.wall.count(), outcome.cpu.count())};
  }
  const char* how = outcome.stopped_by == Limit::none ? "finished" : "stopped";
  std::string message = fmt::format("CPU time ran out: {} after {:.2f} s, and the limit is {}", how,
                                    outcome.cpu.count(), to_text(limits.time));
  if (outcome.output > mib(1)) message += "; it had printed " + to_text(outcome.output);
  return {Verdict::TLE, message};
}

ExplainedVerdict crash_verdict(const Outcome& outcome, int required) {
  const std::string ending = outcome.signal != 0
                                 ? "killed by " + describe_signal(outcome.signal)
                                 : fmt::format("exit code {}, where {} is required", outcome.exit_code, required);
  const bool tells_of_test = outcome.signal == 0 && required != 0;
  const std::string brief = tells_of_test ? "the exit code is not the one that the test requires" : ending;
  const std::string report = crash_report(outcome.errors);
  if (!report.empty()) return {Verdict::RTE, outcome.signal != 0 ? report + "; " + ending : report, brief};
  const std::vector<std::string_view> lines = split_lines(trim(outcome.errors));
  if (lines.empty() || outcome.signal != 0) return {Verdict::RTE, ending, tells_of_test ? brief : ""};
  return {Verdict::RTE, ending + "; stderr ends: " + excerpt(trim(lines.back()), 100), brief};
}

}  // namespace

// The first rule that fits decides. A limit that was passed comes before a crash, which may be only its effect.
ExplainedVerdict classify(const Outcome& outcome, const SolutionLimits& limits, bool reports_out_of_memory) {
  const Limit stop = outcome.stopped_by;
  const bool failed = stop == Limit::none && !outcome.exited_with(limits.exit_code.value_or(outcome.exit_code));
  if (stop == Limit::output && !limits.counts_stderr)
    return {Verdict::OLE, "printed more than " + to_text(limits.output) + " to stdout"};
  if (stop == Limit::output) {
    return {Verdict::OLE, "printed more than " + to_text(limits.output) + " (stdout and stderr together)" +
                              (outcome.errors_size * 2 > outcome.output
                                   ? ", most of it to stderr: remove the debug output, or grade with --ignore-stderr"
                                   : "")};
  }
  if (stop == Limit::disk || outcome.signal == SIGXFSZ) {
    return {Verdict::OLE, "wrote more than " + to_text(limits.output) + " to files"};
  }
  if (stop == Limit::memory || outcome.memory > limits.memory + limits.extra_memory) {
    return {Verdict::MLE, "used more than " + to_text(limits.memory) + " of memory"};
  }
  if (failed && (reports_out_of_memory || outcome.allocation_refused)) {
    const std::string public_message = "needed more than " + to_text(limits.memory) + " of memory";
    const std::string report = crash_report(outcome.errors);
    return {Verdict::MLE, public_message + ": " + (report.empty() ? "an allocation was refused" : report),
            public_message};
  }
  if (stop == Limit::cpu || stop == Limit::wall || outcome.cpu > limits.time + limits.extra_time) {
    return time_verdict(outcome, limits);
  }
  if (stop == Limit::tasks) return {Verdict::RTE, fmt::format("started more than {} threads", kMostTasks)};
  return failed ? crash_verdict(outcome, limits.exit_code.value_or(0)) : ExplainedVerdict{};
}

std::optional<ExplainedVerdict> hidden_crash(const Outcome& outcome, const SolutionLimits& limits,
                                             bool reports_out_of_memory) {
  const bool may_have_crashed = outcome.exit_code != 0 || contains(outcome.errors, "Exception in thread ");
  if (!may_have_crashed || crash_report(outcome.errors).empty()) return std::nullopt;
  Outcome failed = outcome;
  failed.exit_code = 1;
  SolutionLimits strict = limits;
  strict.exit_code = 0;
  ExplainedVerdict found = classify(failed, strict, reports_out_of_memory);
  if (found.verdict == Verdict::RTE)
    found.public_message = std::string(outcome.exit_code == 0 ? "a thread" : "it") + " died of an uncaught exception";
  return found;
}

bool is_doubtful(const Measurement& run, const SolutionLimits& limits) {
  if (run.disturbed || run.needs_cold_start()) return true;
  if (run.stopped_by == Limit::wall) return run.machine_busy;
  // People and watchdogs kill so.
  if (run.stopped_by == Limit::none && (run.signal == SIGKILL || run.signal == SIGTERM)) return true;
  if (run.stopped_by == Limit::cpu || run.stopped_by == Limit::output) return false;
  const Seconds limit = limits.time + limits.extra_time;
  return run.cpu >= kNearTheLimit * limit && run.cpu <= 2 * limit;
}

std::string describe_ending(const Outcome& outcome, const RunLimits& limits) {
  switch (outcome.stopped_by) {
    case Limit::cpu:
    case Limit::wall:
    case Limit::cancelled:
      return "did not finish within " + to_text(limits.cpu);
    case Limit::memory:
      return "used more than " + to_text(limits.memory) + " of memory";
    case Limit::output:
    case Limit::disk:
      return "wrote too much output";
    case Limit::tasks:
      return "started too many processes";
    case Limit::none:
      break;
  }
  std::string words = crash_report(outcome.errors);
  const std::vector<std::string_view> lines = split_lines(trim(outcome.errors));
  if (words.empty() && !lines.empty()) words = excerpt(trim(lines.back()), 200);
  return (outcome.signal != 0 ? "crashed (" + describe_signal(outcome.signal) + ")"
                              : fmt::format("exited with code {}", outcome.exit_code)) +
         (words.empty() ? "" : ": " + words);
}

}  // namespace gavel
