#pragma once

#include "runner/judge/execute/runtime.hpp"
#include "runner/judge/grading/job.hpp"
#include "runner/model/examples.hpp"

// Running a package's example submissions.
namespace gavel {

// The examples that can be run here. Each of the others gets a line in `notes`.
std::vector<Example> runnable_examples(const Runtime& runtime, const Problem& problem, std::vector<std::string>& notes);

SolutionSource example_source(const Runtime& runtime, const Task& task, const Example& example);

// The results are in the examples' order.
std::vector<SubmissionResult> run_examples(const Runtime& runtime, const Problem& problem,
                                           const std::vector<Example>& examples, bool all_tests,
                                           const Probe& probe = {});

bool covers(const Promise& promise, const std::string& test_name);

// The slowest of the runs that the promise covers; null if there is none.
const TestResult* slowest_run(const SubmissionResult& result, const Promise& promise);

}  // namespace gavel
