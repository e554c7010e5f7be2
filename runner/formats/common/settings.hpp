#pragma once

#include "runner/base/yaml.hpp"
#include "runner/model/problem.hpp"

// YAML values that several of a package's files have in common.
namespace gavel {

// Adds a note to the problem for each.
void warn_of_unknown_keys(Problem& problem, const Yaml& map, const std::vector<std::string>& known);

// A Kattis "limits" map.
void read_limits(Problem& problem, const Yaml& map);

// "c++17" for that or for "17"; also "gnu++14", "c11" and the like. Anything else is an InputError that starts with
// `where`.
std::string checked_standard(const std::string& typed, const std::string& where);

// A list, or one string of words.
Arguments read_arguments(const Yaml& value);

// The same, put after `arguments`. They are refused unless the default comparison knows them, if the problem uses that.
Arguments read_checker_arguments(const Problem& problem, const Yaml& value, Arguments arguments = {});

}  // namespace gavel
