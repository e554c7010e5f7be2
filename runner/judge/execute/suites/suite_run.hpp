#pragma once

#include "runner/judge/execute/solution.hpp"

// One run of a suite's framework, and what that reports.
namespace gavel {

struct CaseReport {
  std::string id;  // empty for an error outside any case
  // From a listing.
  std::string name;
  bool is_off = false;  // the suite skips it, or expects it to fail
  std::optional<double> weight;
  std::string visibility;
  // From a run.
  bool passed = false;
  std::string error;    // an uncaught exception
  std::string mistake;  // the file and line, if that exception is the suite's own fault
  std::string failure;
  std::optional<double> share;  // of its points, which it has given itself
  // Of a call.
  std::optional<std::string> value;  // none for None
  std::string printed;
  std::string said;  // the part of that which the call prints itself
};

// It takes what is whole of a report that was cut short.
std::vector<CaseReport> read_suite_report(const std::string& xml, const Framework& framework);

struct SuiteRun {
  Outcome outcome;
  RunLimits limits;
  ExplainedVerdict ending;  // AC unless it crashed or passed a limit, whatever its exit code
  bool doubtful = false;
  std::string report;
  std::vector<CaseReport> cases;

  // The last of that id. Null if there is none.
  const CaseReport* find(const std::string& id) const;
};

// `missing` are the modules that the solution would supply.
SuiteRun list_suite(const Executor& executor, const Solution& solution, const std::vector<std::string>& missing);
SuiteRun run_case_alone(const Executor& executor, const Solution& solution, const std::string& id);
// All the task's cases together. It is stopped well within the limit for one, so any that has ended has kept to that.
SuiteRun run_whole_suite(const Executor& executor, const Solution& solution);
// Runs them again without each case in which a run was cut short, starting from `whole`, so that later cases find what
// the others left behind. It gives up after a few.
SuiteRun run_past_broken_cases(const Executor& executor, const Solution& solution, SuiteRun whole);

}  // namespace gavel
