#pragma once

#include <optional>

#include "runner/model/problem.hpp"

namespace gavel {

// The settings of the comparison that is used where a problem has no checker.
struct Comparison {
  // How much of the white space between tokens must agree. That at the very end never has to.
  enum class Layout {
    tokens,          // none
    nonempty_lines,  // where lines break, but for blank ones
    line_tokens,     // where lines break
    lines,           // all but that at the end of a line
    whole_lines,     // all but carriage returns
  };

  bool case_sensitive = false;
  bool space_change_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  Layout layout = Layout::tokens;
  // Only the numbers are compared, or only what this regular expression matches: its groups, if it has any.
  bool only_numbers = false;
  std::string pattern;
  // The name of another judge's own comparison, which then decides. The settings above are the nearest to it.
  std::string judge;

  bool picks() const { return only_numbers || !pattern.empty(); }
};

// The layout's flag.
std::string_view to_text(Comparison::Layout layout);

// Reads the flags of the Kattis default output validator, the names of the layouts, "exact", "numbers", "pattern",
// and the names of other judges' comparisons. Throws an InputError for an unknown or repeated one.
Comparison parse_comparison(const Arguments& typed);

// Whether it is the name of one of testlib's standard checkers that is also a comparison, such as "wcmp".
bool is_standard_checker(const std::string& name);

// The same comparison in the Kattis format's own flags; nothing if they cannot say it.
std::optional<Arguments> kattis_flags(const Arguments& flags);

// The legacy format lets a later tolerance replace an earlier one. This gives flags of that meaning with no repeats.
Arguments keep_last_tolerances(const Arguments& flags);

}  // namespace gavel
