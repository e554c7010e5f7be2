#pragma once

#include "runner/judge/execute/suites/suite_run.hpp"

// Comparing what a Python call gave with what its list expects. That happens here, outside the sandbox.
namespace gavel {

// The same for equal values, whatever their spacing, their quotes, and the order within a set or a dictionary.
std::string canonical_value(std::string_view text);

bool expects_exception(std::string_view expected);

// With `prints`, an expected text that looks like a value may be printed in place of being returned.
bool gives_expected(const CaseReport& call, std::string_view expected, bool prints);

// "expected 8, got 16"
std::string describe_difference(const CaseReport& call, std::string_view expected);

}  // namespace gavel
