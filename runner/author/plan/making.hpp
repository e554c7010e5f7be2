#pragma once

#include <span>

#include "runner/judge/execute/runtime.hpp"
#include "runner/model/rules/conventions.hpp"

// Making one test's files. Each is kept in the cache, under a hash of all that goes into it. A program that fails is an
// InputError that names the test.
namespace gavel {

struct MadeInput {
  std::string input;
  std::optional<std::string> answer;  // if the generator wrote one
};

std::string input_key(const Task& task, const PendingTest& how);
std::string answer_key(const Problem& problem, const PendingTest& how, const TestCase& test,
                       const std::string& input_hash);

// One call of a generator may write the inputs of several tests. `test` is the first.
std::vector<MadeInput> make_inputs(const ProblemExecutor& executor, std::span<const PendingTest> batch,
                                   const TestCase& test);

std::string make_answer(const ProblemExecutor& executor, const PendingTest& how, const TestCase& test,
                        std::string_view input);

// What the checker makes of a test's own answer.
CheckResult check_answer(const ProblemExecutor& executor, const TestCase& test, std::string_view input,
                         std::string_view answer);

void require_checksum(const Problem& problem, std::string_view content, const Checksum& checksum);

[[noreturn]] void refuse_to_make(const Problem& problem, const TestCase& test, const std::string& cause);

}  // namespace gavel
