#pragma once

#include "runner/rules/conventions.hpp"

namespace gavel {

// The points that a checked earns on a test. A score that the test does not allow turns the checked into a JE, and
// full points turn a testlib checker's partial result into an AC.
double award_points(const Problem& problem, const TestCase& test, CheckResult& checked);

}  // namespace gavel
