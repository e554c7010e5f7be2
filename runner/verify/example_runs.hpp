#pragma once

#include "runner/execute/solution.hpp"
#include "runner/execute/tools.hpp"
#include "runner/problem/examples.hpp"
#include "runner/results/results.hpp"
#include "runner/sandbox/sandbox.hpp"

// Running a package's example submissions.
namespace gavel {

struct Runtime {
  Sandbox& sandbox;
  Tools& tools;
};

// The examples that can be run here. Each of the others gets a line in `notes`.
std::vector<Example> runnable_examples(Runtime runtime, const Problem& problem, std::vector<std::string>& notes);

SolutionSource prepare_example(Runtime runtime, const Problem& problem, const Example& example);

// The results are in the examples' order.
std::vector<SubmissionResult> run_examples(Runtime runtime, const Problem& problem,
                                           const std::vector<Example>& examples, bool all_tests);

Problem with_time_limit(Problem problem, Seconds limit);
// A pass-fail problem of only the named tests.
Problem with_only_tests(Problem problem, const std::vector<std::string>& names);

bool covers(const Promise& promise, const std::string& test_name);

// The slowest of the runs that the promise covers; null if there is none.
const TestResult* slowest_run(const SubmissionResult& result, const Promise& promise);

}  // namespace gavel
