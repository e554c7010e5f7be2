#include "runner/problem/comparison.hpp"

#include "runner/base/error.hpp"

namespace gavel {

Comparison parse_comparison(const Arguments& flags) {
  static const std::vector<std::string> known{"case_sensitive", "space_change_sensitive", "float_tolerance",
                                              "float_absolute_tolerance", "float_relative_tolerance"};
  Comparison comparison;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.space_change_sensitive = true;
    } else if (absolute || relative) {
      const std::optional<double> tolerance = ++i < flags.size() ? parse_number(flags[i]) : std::nullopt;
      if (!tolerance || *tolerance < 0) throw InputError(flag + " needs a number of 0 or more after it");
      if ((absolute && comparison.absolute_tolerance) || (relative && comparison.relative_tolerance)) {
        throw InputError(flag + " sets a tolerance that is already set");
      }
      if (absolute) comparison.absolute_tolerance = tolerance;
      if (relative) comparison.relative_tolerance = tolerance;
    } else {
      throw InputError("the default comparison has no flag '" + flag + "'." + suggestion(flag, known));
    }
  }
  return comparison;
}

Arguments keep_last_tolerances(const Arguments& flags) {
  Arguments kept;
  std::map<std::string, std::string> tolerances;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i].starts_with("float_") || i + 1 == flags.size()) {
      kept.push_back(flags[i]);
    } else if (const std::string& flag = flags[i++]; flag == "float_tolerance") {
      tolerances["float_absolute_tolerance"] = tolerances["float_relative_tolerance"] = flags[i];
    } else {
      tolerances[flag] = flags[i];
    }
  }
  for (const auto& [flag, value] : tolerances) kept.insert(kept.begin(), {flag, value});
  return kept;
}

}  // namespace gavel
