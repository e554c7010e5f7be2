#include "runner/judge/results.hpp"

#include <algorithm>

namespace gavel {

Seconds SubmissionResult::cpu() const {
  return tests.empty() ? Seconds() : std::ranges::max_element(tests, {}, &TestResult::cpu)->cpu;
}

Bytes SubmissionResult::memory() const {
  return tests.empty() ? Bytes() : std::ranges::max_element(tests, {}, &TestResult::memory)->memory;
}

bool SubmissionResult::has_judge_error() const {
  return verdict == Verdict::JE || std::ranges::find(tests, Verdict::JE, &TestResult::verdict) != tests.end();
}

}  // namespace gavel
