#include "runner/formats/common/settings.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {

void warn_of_unknown_keys(Problem& problem, const Yaml& map, const std::vector<std::string>& known) {
  std::ranges::move(map.unknown_keys(known), std::back_inserter(problem.info.notes));
}

void read_limits(Problem& problem, const Yaml& map) {
  constexpr long kMostMib = 1 << 20;
  constexpr double kMostSeconds = 86400;
  warn_of_unknown_keys(problem, map,
                       {"time_multipliers", "time_multiplier", "time_safety_margin", "time_limit", "time_resolution",
                        "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
                        "validation_memory", "validation_output", "validation_passes"});
  Margins& margins = problem.authoring.margins;
  const Yaml& multipliers = map["time_multipliers"];
  warn_of_unknown_keys(problem, multipliers, {"ac_to_time_limit", "time_limit_to_tle"});
  margins.accepted = map["time_multiplier"].number(0.001, 1e6).value_or(margins.accepted);
  margins.accepted = multipliers["ac_to_time_limit"].number(1, 1e6).value_or(margins.accepted);
  margins.too_slow = map["time_safety_margin"].number(0.001, 1e6).value_or(margins.too_slow);
  margins.too_slow = multipliers["time_limit_to_tle"].number(1, 1e6).value_or(margins.too_slow);
  if (const auto value = map["time_resolution"].number(0.001, kMostSeconds)) margins.resolution = Seconds(*value);
  Limits& limits = problem.task.limits;
  if (const auto value = map["time_limit"].number(0.001, kMostSeconds)) limits.time = Seconds(*value);
  if (const auto value = map["memory"].integer(1, kMostMib)) limits.memory = mib(*value);
  if (const auto value = map["output"].integer(1, kMostMib)) limits.output = mib(*value);
  if (const auto value = map["code"].integer(1, kMostMib)) limits.source = kib(*value);
  if (const auto value = map["compilation_time"].number(0.001, kMostSeconds)) limits.compile_time = Seconds(*value);
  if (const auto value = map["compilation_memory"].integer(1, kMostMib)) limits.compile_memory = mib(*value);
  if (const auto value = map["validation_time"].number(0.001, kMostSeconds)) limits.tool_time = Seconds(*value);
  if (const auto value = map["validation_memory"].integer(1, kMostMib)) limits.tool_memory = mib(*value);
  if (const auto value = map["validation_output"].integer(1, kMostMib)) limits.tool_output = mib(*value);
}

std::string checked_standard(const std::string& typed, const std::string& where) {
  std::string name = !typed.empty() && is_digit(typed[0]) ? "gnu++" + typed : to_lower(typed);
  for (const std::string dialect : {"c", "gnu"}) {
    for (const std::string& version : split_words("++98 ++03 ++11 ++14 ++17 ++20 ++23 89 90 99 11 17 2x")) {
      if (name == dialect + version) return name;
    }
  }
  throw InputError(where + ": expected a standard such as c++17, gnu++14 or c11, not '" + typed + "'");
}

Arguments read_arguments(const Yaml& value) { return value.is_scalar() ? split_words(value.text()) : value.texts(); }

Arguments read_checker_arguments(const Problem& problem, const Yaml& value, Arguments arguments) {
  std::ranges::move(read_arguments(value), std::back_inserter(arguments));
  if (!uses_default_comparison(problem.task)) return arguments;
  try {
    if (problem.info.version == "legacy") arguments = keep_last_tolerances(arguments);
    parse_comparison(arguments);
  } catch (const InputError& error) {
    value.fail(error.what());
  }
  return arguments;
}

}  // namespace gavel
