#pragma once

#include "runner/judge/execute/open_test.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/rules/conventions.hpp"

// Judging an output. Outputs are borrowed descriptors of regular files.
namespace gavel {

// By the problem's checkers, or its description, or else the default comparison. A Kattis checker's files are left in
// `feedback`; if that is empty, they go to the box's scratch folder.
CheckResult check_output(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback = {});

// The same, for an output that earns no score: a checker's partial result is right if it has the test's full points.
CheckResult right_or_wrong(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback = {});

struct CheckerRun {
  Outcome outcome;
  CheckResult result;
};

// One checker, called in this convention whatever its own may be.
CheckerRun run_checker(const Executor& executor, const OpenTest& test, const ProgramSpec& checker,
                       Convention convention, int output, const fs::path& feedback = {});

// Gives a checker, interactor or visualizer copies of the test's files in the box's inbox, so that nothing in the
// sandbox needs access to the package, and puts them before its arguments. Its folder is the feedback folder.
// `output` is where the program finds the output, or writes its own: a path, or a name in the inbox. Returns its path.
fs::path pass_test_files(Box& box, const OpenTest& test, Convention convention, const fs::path& output, ToolCall& call);

// The verdict of a checker or interactor that has run.
CheckResult read_verdict(const ToolCall& call, Convention convention, const ToolRun& run);

}  // namespace gavel
