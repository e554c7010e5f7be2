#pragma once

#include "runner/spec/draft/survey.hpp"

// What each value of a column has in common, beyond its range and its letters.
namespace gavel::spec {

// A condition on each number, of the given name, such as "a % 2 == 0"; or nothing.
std::string find_property(const Column& column, const std::string& name);

// Conditions on each text: its first letter, and those that it has exactly once.
std::vector<std::string> find_letter_rules(const Column& column, const std::string& name);

// A pattern for texts of one length whose places differ in kind, as in "12:30" or "e4"; or nothing.
std::string find_pattern(const Column& column);

}  // namespace gavel::spec
