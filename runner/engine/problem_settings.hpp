#pragma once

#include "runner/engine/option.hpp"
#include "runner/engine/problem_request.hpp"
#include "runner/engine/setting_value.hpp"

// The table of what a flag or a course file can change about a problem.
namespace gavel {

struct ProblemSetting {
  Option option;
  void (*read)(const SettingValue& value, ProblemRequest& request);
};

// All of them, in the order of the help.
const std::vector<ProblemSetting>& problem_settings();

// Their options: all, those of the limits, those of the comparison, and those of these names.
Options problem_options();
Options limit_options();
Options comparison_options();
Options problem_options(const std::vector<std::string>& names);

// By the options' long names, without the dashes.
using Flags = std::map<std::string, std::string>;

// Reads those of the flags that are in the table. Each replaces what the request had.
void read_problem_flags(const Flags& flags, ProblemRequest& request);

}  // namespace gavel
