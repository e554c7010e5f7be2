#pragma once

#include "runner/model/rules/conventions.hpp"

namespace gavel {

// The points that a result earns on a test. A score that the test does not allow turns the result into a JE, and full
// points turn a testlib checker's partial result into an AC.
double award_points(const Task& task, const TestCase& test, CheckResult& result);

// What a testlib checker's "points" must reach for a right output on this test; nothing if any above 0 will do.
std::optional<double> points_for_right_output(const Task& task, const TestCase& test);

}  // namespace gavel
