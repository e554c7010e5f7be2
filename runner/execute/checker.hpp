#pragma once

#include "runner/execute/tools.hpp"
#include "runner/rules/conventions.hpp"

namespace gavel {

// One test, as checkers and interactors see it. The files are borrowed descriptors of regular files.
struct Trial {
  Tools& tools;
  const Problem& problem;
  const TestCase& test;
  int input = -1;
  int answer = -1;
};

// Judges an output by the problem's checkers, or else by the default comparison. A Kattis checker's files are left in
// `feedback`; if that is empty, they go to the box's scratch folder.
CheckResult check_output(Box& box, const Trial& trial, int output, const fs::path& feedback = {});

// The convention that a checker follows. If that is not stated, the checker is tried out, once, on the problem's first
// test or else on the trial's. Throws an InputError if it follows neither.
Convention convention_of(Box& box, const Trial& trial, const ProgramSpec& checker);

// Why the checker, tried out in the testlib convention, does not work in it; nothing if it does.
std::optional<std::string> testlib_fault(Box& box, const Trial& trial, const ProgramSpec& checker);

// A checker, interactor or visualizer, ready to run. It gets copies of the test's files in the box's inbox, so
// that nothing in the sandbox needs access to the package. A testlib program's second argument is `testlib_output`.
Command checker_command(const Trial& trial, const Program& program, Convention convention, const fs::path& inbox,
                        const fs::path& feedback, const fs::path& testlib_output);

// The verdict of such a command.
CheckResult read_verdict(const Trial& trial, const Program& program, const Command& command, Convention convention,
                         Outcome outcome, std::string_view role);

}  // namespace gavel
