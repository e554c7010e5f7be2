#pragma once

#include "runner/judge/execute/executor.hpp"
#include "runner/judge/execute/open_test.hpp"
#include "runner/model/rules/conventions.hpp"

// Judging an output by the output blocks of the task's description, in process.
namespace gavel {

struct DescribedResult {
  CheckResult result;
  // Where a wrong output is at fault.
  std::uint64_t offset = 0;
  std::uint64_t line = 0;
};

DescribedResult ask_description(const Executor& executor, const OpenTest& test, int output);

// What a checker has said, or a JE if the description says otherwise.
CheckResult cross_check(const Executor& executor, const OpenTest& test, int output, CheckResult checkers);

}  // namespace gavel
