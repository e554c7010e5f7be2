#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"

namespace gavel {

// JUnit XML: a suite for each submission, and a case for each of its tests.
void write_junit_report(std::ostream& out, const Results& results);

}  // namespace gavel
