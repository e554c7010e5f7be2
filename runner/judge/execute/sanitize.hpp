#pragma once

#include "runner/judge/execute/variants.hpp"
#include "runner/program/traces/sanitizer_report.hpp"

// Running a C or C++ solution with sanitizers.
namespace gavel {

// Sanitizers need this many times a program's usual time and memory.
inline constexpr unsigned kSanitizedFactor = 4;

struct SanitizedRun {
  VariantNames names;
  std::optional<SanitizerReport> report;
  std::string trouble;  // why the sanitizers could not be used, if so
};

// The executor gives the time limit. Unset variables hold zero.
SanitizedRun run_sanitized(const Executor& executor, const OpenTest& test, Variants& variants);

// For a solution that has passed the test: an RTE, if it has undefined behaviour there. Throws a JudgeError if that
// cannot be found out.
std::optional<ExplainedVerdict> find_undefined_behaviour(const Executor& executor, const OpenTest& test,
                                                         Variants& variants);

}  // namespace gavel
