#pragma once

#include <optional>

#include "runner/problem/problem.hpp"

namespace gavel {

// The settings of the default, token-by-token comparison.
struct Comparison {
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
};

// Reads the flags of the Kattis default output validator. Throws an InputError for an unknown or repeated one.
Comparison parse_comparison(const Arguments& flags);

// The legacy format lets a later tolerance replace an earlier one. This gives flags of that meaning with no repeats.
Arguments keep_last_tolerances(const Arguments& flags);

}  // namespace gavel
