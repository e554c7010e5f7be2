#include "runner/author/export/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/export.hpp"
#include "runner/base/locations.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {

std::string comparison_as_checker(const Problem& problem, Convention convention) {
  const Comparison comparison = parse_comparison(problem.task.checking.arguments);
  if (comparison.picks()) refuse_export(problem, "its comparison of numbers or a pattern");
  std::string source = read_file(data_folder() / "export/token_checker.cpp", mib(1));
  const auto set = [&](const std::string& name, const std::string& usual, const auto& value) {
    source = replace_all(source, name + " = " + usual + ";", fmt::format("{} = {};", name, value));
  };
  const std::string layout(comparison.space_change_sensitive ? "exact" : to_text(comparison.layout));
  set("kIsKattis", "false", convention == Convention::kattis);
  set("kJudge", R"("")", '"' + comparison.judge + '"');
  set("kLayout", R"("tokens")", '"' + layout + '"');
  set("kCaseSensitive", "false", comparison.case_sensitive);
  set("kForgivesByteOrderMark", "true", problem.task.checking.forgives_byte_order_mark);
  set("kTolerance", "{-1, -1}",
      fmt::format("{{{}, {}}}", comparison.absolute_tolerance.value_or(-1),
                  comparison.relative_tolerance.value_or(-1)));
  const std::string rules = read_file(data_folder() / "export/judges.hpp", mib(1));
  return replace_all(source, "#include \"runner/model/rules/judges.hpp\"\n",
                     replace_all(rules, "#pragma once\n\n", ""));
}

bool has_common_flags(const Task& task) {
  return std::ranges::all_of(task.tests,
                             [&](const TestCase& test) { return test.checker_arguments == task.checking.arguments; });
}

}  // namespace gavel
