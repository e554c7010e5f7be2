#pragma once

#include "runner/judge/execute/checker.hpp"

// Finding out how a checker or an interactor wants to be called, by trying it on right and on wrong outputs.
namespace gavel {

// The convention that a checker follows. If that is not stated, or is forced by the user, the checker is tried out
// once: on some of the problem's tests, or else on this one. Throws a JudgeError if it follows none, or if two fit that
// could give different verdicts.
Convention convention_of(const Executor& executor, const OpenTest& test, const ProgramSpec& checker);

// The same for the problem's interactor, which follows Kattis or testlib. It is tried out on what wrong programs print.
Convention convention_of_interactor(const Executor& executor, const OpenTest& test);

// Whether the checker also works when it is called as a testlib one.
bool works_as_testlib(const Executor& executor, const OpenTest& test, const ProgramSpec& checker);

}  // namespace gavel
