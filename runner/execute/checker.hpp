#pragma once

#include "runner/execute/open_test.hpp"
#include "runner/execute/tool_run.hpp"
#include "runner/rules/conventions.hpp"

// Judging an output. Outputs are borrowed descriptors of regular files.
namespace gavel {

// By the problem's checkers, or else by the default comparison. A Kattis checker's files are left in `feedback`; if
// that is empty, they go to the box's scratch folder.
CheckResult check_output(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback = {});

// The same, for an output that earns no score: a checker's partial result is right if it has the test's full points.
CheckResult right_or_wrong(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback = {});

// The convention that a checker follows. If that is not stated, the checker is tried out, once, on the problem's first
// test or else on this one. Throws a JudgeError if it follows neither.
Convention convention_of(const Executor& executor, const OpenTest& test, const ProgramSpec& checker);

// Why the checker, tried out in the testlib convention, does not work in it; nothing if it does.
std::optional<std::string> testlib_fault(const Executor& executor, const OpenTest& test, const ProgramSpec& checker);

// Gives a checker, interactor or visualizer copies of the test's files in the box's inbox, so that nothing in the
// sandbox needs access to the package, and puts them before its arguments. Its folder is the feedback folder.
// `testlib_output` is a testlib program's second argument: a path of its own, or a name in the inbox.
void pass_test_files(Box& box, const OpenTest& test, Convention convention, const fs::path& testlib_output,
                     ToolCall& call);

// The verdict of a checker or interactor that has run.
CheckResult read_verdict(const ToolCall& call, Convention convention, const ToolRun& run);

}  // namespace gavel
