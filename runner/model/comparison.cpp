#include "runner/model/comparison.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

const std::map<std::string, Comparison::Layout> kLayouts{{"nonempty_lines", Comparison::Layout::nonempty_lines},
                                                         {"line_tokens", Comparison::Layout::line_tokens},
                                                         {"lines", Comparison::Layout::lines},
                                                         {"whole_lines", Comparison::Layout::whole_lines}};

// testlib adds 1e-15 to each tolerance, and takes an integer only in its one plain spelling.
const std::map<std::string, const char*> kStandardCheckers{{"wcmp", "case_sensitive"},
                                                           {"ncmp", "case_sensitive"},
                                                           {"icmp", "case_sensitive"},
                                                           {"hcmp", "case_sensitive"},
                                                           {"yesno", ""},
                                                           {"nyesno", ""},
                                                           {"lcmp", "line_tokens"},
                                                           {"fcmp", "whole_lines"},
                                                           {"rcmp4", "float_tolerance 1.00000000001e-4"},
                                                           {"rcmp6", "float_tolerance 1.000000001e-6"},
                                                           {"dcmp", "float_tolerance 1.000000001e-6"},
                                                           {"rcmp9", "float_tolerance 1.000001e-9"},
                                                           {"rcmp", "float_absolute_tolerance 1.500000001e-6"},
                                                           {"acmp", "float_absolute_tolerance 1.500000001e-6"},
                                                           {"rncmp", "float_absolute_tolerance 1.5000000001e-5"}};

// rules/judges.hpp has these, and testlib's. The flags are the nearest of our own, by which a difference is explained.
const std::map<std::string, const char*> kJudgesComparisons{
    {"dmoj_standard", "nonempty_lines"}, {"dmoj_rstripped", "lines"},
    {"dmoj_floats", "nonempty_lines"},   {"hydro_default", "lines"},
    {"hydro_strict", "whole_lines"},     {"lemon_lines", "whole_lines"},
    {"lemon_words", "line_tokens"},      {"lemon_reals", ""}};

// With other flags than the tolerance that it needs, such a name stands only for its nearest ones.
std::string judge_named_in(Arguments typed) {
  std::erase(typed, "tokens");
  if (typed.empty() || !(kJudgesComparisons.contains(typed[0]) || kStandardCheckers.contains(typed[0]))) return "";
  if (typed[0] != "dmoj_floats" && typed[0] != "lemon_reals") return typed.size() == 1 ? typed[0] : "";
  if (typed.size() != 3 || !typed[1].starts_with(typed[0] == "dmoj_floats" ? "float_" : "float_tolerance"))
    throw InputError(typed[0] + " needs a tolerance after it, such as float_tolerance 1e-6, and no other flag");
  return typed[0];
}

Arguments without_shorthands(const Arguments& typed) {
  Arguments flags;
  for (const std::string& word : typed) {
    const bool is_pattern = !flags.empty() && flags.back() == "pattern";
    if (!is_pattern && word == "exact") {
      flags.insert(flags.end(), {"case_sensitive", "space_change_sensitive"});
    } else if (!is_pattern && word == "auto") {
      flags.emplace_back("case_sensitive");
    } else if (!is_pattern && kStandardCheckers.contains(word)) {
      std::ranges::move(split_words(kStandardCheckers.at(word)), std::back_inserter(flags));
    } else if (!is_pattern && kJudgesComparisons.contains(word)) {
      std::ranges::move(split_words(kJudgesComparisons.at(word)), std::back_inserter(flags));
    } else if (is_pattern || word != "tokens") {
      flags.push_back(word);
    }
  }
  return flags;
}

void set_tolerance(Comparison& comparison, const std::string& flag, std::optional<double> tolerance) {
  if (!tolerance || *tolerance < 0) throw InputError(flag + " needs a number of 0 or more after it");
  const auto set = [&](std::optional<double>& kind) {
    if (kind) throw InputError(flag + " sets a tolerance that is already set");
    kind = tolerance;
  };
  if (flag != "float_relative_tolerance") set(comparison.absolute_tolerance);
  if (flag != "float_absolute_tolerance") set(comparison.relative_tolerance);
}

void add_pattern(Comparison& comparison, const std::string& pattern) {
  if (pattern.empty()) throw InputError("pattern needs a regular expression after it");
  if (const RE2 compiled(pattern, RE2::Quiet); !compiled.ok())
    throw InputError("the pattern '" + pattern + "' is no regular expression: " + compiled.error());
  comparison.pattern += (comparison.pattern.empty() ? "(?:" : "|(?:") + pattern + ")";
}

}  // namespace

std::string_view to_text(Comparison::Layout layout) {
  const auto found = std::ranges::find(kLayouts, layout, [](const auto& entry) { return entry.second; });
  return found == kLayouts.end() ? std::string_view("tokens") : found->first;
}

bool is_standard_checker(const std::string& name) { return kStandardCheckers.contains(name); }

std::optional<Arguments> kattis_flags(const Arguments& flags) {
  const Comparison comparison = parse_comparison(flags);
  if (comparison.layout != Comparison::Layout::tokens || comparison.picks() || !comparison.judge.empty())
    return std::nullopt;
  return without_shorthands(flags);
}

Comparison parse_comparison(const Arguments& typed) {
  static const std::vector<std::string> known = split_words(
      "case_sensitive space_change_sensitive float_tolerance float_absolute_tolerance float_relative_tolerance tokens "
      "lines exact line_tokens nonempty_lines whole_lines numbers pattern auto");
  const Arguments flags = without_shorthands(typed);
  Comparison comparison{.judge = judge_named_in(typed)};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.space_change_sensitive = true;
    } else if (flag == "numbers") {
      comparison.only_numbers = true;
    } else if (flag == "pattern") {
      add_pattern(comparison, ++i < flags.size() ? flags[i] : "");
    } else if (kLayouts.contains(flag)) {
      if (comparison.layout != Comparison::Layout::tokens)
        throw InputError(flag + " sets a layout that is already set");
      comparison.layout = kLayouts.at(flag);
      comparison.case_sensitive = true;
    } else if (flag == "float_tolerance" || flag == "float_absolute_tolerance" || flag == "float_relative_tolerance") {
      set_tolerance(comparison, flag, ++i < flags.size() ? parse_number(flags[i]) : std::nullopt);
    } else {
      throw InputError("the default comparison has no flag '" + flag + "'." + suggestion(flag, known));
    }
  }
  if (comparison.picks() && (comparison.space_change_sensitive || comparison.layout != Comparison::Layout::tokens))
    throw InputError("numbers and pattern look at parts of the output, so its spacing and lines cannot count too");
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
