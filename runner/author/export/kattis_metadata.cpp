#include "runner/author/export/kattis_metadata.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runner/author/export/comparison.hpp"
#include "runner/author/export/export.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/yaml.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {

const ProgramSpec* judge_of(const Task& task) {
  if (task.is<Interactive>()) return interactor_of(task);
  return task.checking.checkers.empty() ? nullptr : &task.checking.checkers.front();
}

void KattisMetadata::write(const fs::path& folder) const {
  const Yaml old = Yaml::load(problem_.info.folder / "problem.yaml");
  std::string uuid =
      sha256(problem_.task.name + sha256_of(open_file(problem_.task.tests.back().input).get())).substr(0, 32);
  for (const std::size_t dash : {20, 16, 12, 8}) uuid.insert(dash, "-");
  YamlWriter yaml;
  if (!legacy_) yaml.word("problem_format_version", "2025-09");
  yaml.text("name", problem_.info.title).text("uuid", old["uuid"].text(uuid));
  for (const std::string key : {"source", "license", "rights_owner"}) {
    const Yaml& value = old[key].is_map() ? old[key]["name"] : old[key];
    if (value.is_scalar()) yaml.text(key, value.text());
  }
  const Yaml& credits = old["credits"].is_map() ? old["credits"]["authors"] : old["credits"];
  if (const Yaml& author = old["author"] ? old["author"] : credits; author.is_scalar()) {
    yaml.text(legacy_ ? "author" : "credits", author.text());
  }

  legacy_ ? add_legacy_rules(yaml) : add_rules(yaml);
  const Limits& limits = problem_.task.limits;
  Bytes output = mib(8);
  for (const TestCase& test : problem_.task.tests)
    output = std::max(output, Bytes{fs::file_size(test.answer)} * 2 + Bytes{mib(1).count - 1});
  yaml.number("memory", limits.memory.mib()).number("output", limits.output.value_or(output).mib());
  put_file(folder / "problem.yaml", yaml.finish());
}

void KattisMetadata::add_legacy_rules(YamlWriter& yaml) const {
  const Margins& margins = problem_.authoring.margins;
  if (problem_.task.scoring.is_scored)
    yaml.word("type", "scoring").map("grading").word("show_test_data_groups", "true").end();
  if (judge_of(problem_.task) != nullptr)
    yaml.word("validation", runner_of(problem_.task).is_interactive ? "custom interactive" : "custom");
  if (const Arguments flags = checker_flags(problem_.task.tests.front());
      has_flags_in_problem_yaml() && !flags.empty()) {
    yaml.text("validator_flags", in_one_line(flags));
  }
  yaml.map("limits").number("time_multiplier", margins.accepted).number("time_safety_margin", margins.too_slow);
}

void KattisMetadata::add_rules(YamlWriter& yaml) const {
  const Limits& limits = problem_.task.limits;
  const Margins& margins = problem_.authoring.margins;
  Arguments type;
  if (problem_.task.scoring.is_scored) type.emplace_back("scoring");
  if (runner_of(problem_.task).is_interactive) type.emplace_back("interactive");
  if (runner_of(problem_.task).has_passes) type.emplace_back("multi-pass");
  // DOMjudge cannot read a list.
  type.size() > 1 ? yaml.words("type", type) : yaml.word("type", type.empty() ? "pass-fail" : type.front());
  yaml.map("limits");
  yaml.number("time_limit", limits.time->count()).number("time_resolution", limits.time->count());
  yaml.map("time_multipliers").number("ac_to_time_limit", std::max(margins.accepted, 1.0));
  yaml.number("time_limit_to_tle", std::max(margins.too_slow, 1.0)).end();
  if (runner_of(problem_.task).has_passes) yaml.number("validation_passes", passes_of(problem_.task));
}

Arguments KattisMetadata::checker_flags(const TestCase& test) const {
  const auto flags =
      uses_default_comparison(problem_.task) ? kattis_flags(test.checker_arguments) : test.checker_arguments;
  if (!flags) refuse_export(problem_, "comparisons that differ between tests, and that its flags cannot state");
  return *flags;
}

// That is the only place where DOMjudge looks for them.
bool KattisMetadata::has_flags_in_problem_yaml() const { return legacy_ && has_common_flags(problem_.task); }

std::string KattisMetadata::in_one_line(const Arguments& words) const {
  if (split_words(join(words, " ")) != words) refuse_export(problem_, "an argument with a space in it");
  return join(words, " ");
}

YamlWriter& KattisMetadata::add_flags(YamlWriter& yaml, const TestCase& test) const {
  const auto add = [&](const std::string& key, const Arguments& words) {
    if (words.empty()) return;
    legacy_ ? yaml.text(key + "_flags", in_one_line(words)) : yaml.texts(key + "_args", words);
  };
  if (!has_flags_in_problem_yaml()) add("output_validator", checker_flags(test));
  for (const auto& [name, words] : test.validator_arguments) {
    if (!name.empty()) refuse_export(problem_, "arguments for one input validator alone");
    add("input_validator", words);
  }
  return yaml;
}

}  // namespace gavel
