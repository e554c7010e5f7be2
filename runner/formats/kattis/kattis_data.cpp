#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/kattis/kattis.hpp"

namespace gavel {
namespace {

// Applies a group's or a test's settings over those that `test` has inherited.
void apply_settings(const Problem& problem, const Yaml& settings, TestCase& test) {
  if (settings["args"]) test.arguments = read_arguments(settings["args"]);
  if (settings["output_visualizer_args"])
    test.visualizer_arguments = read_arguments(settings["output_visualizer_args"]);
  test.shared = settings["full_feedback"].flag(test.shared);
  // Drafts of the format had the older names.
  const auto either = [&](const std::string& stem) -> const Yaml& {
    return settings[stem + "_args"] ? settings[stem + "_args"] : settings[stem + "_flags"];
  };
  if (const Yaml& flags = either("output_validator")) test.checker_arguments = read_checker_arguments(problem, flags);
  if (const Yaml& flags = either("input_validator"); flags.is_map()) {
    test.validator_arguments.clear();
    for (const Yaml& entry : flags.entries()) test.validator_arguments[entry.key()] = read_arguments(entry);
  } else if (flags) {
    test.validator_arguments = {{"", read_arguments(flags)}};
  }
}

bool has_valid_name(const fs::path& entry) {
  return std::ranges::all_of(to_lower(entry.filename().native()), [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_' || c == '.' || c == '-';
  });
}

class DataLoader {
 public:
  DataLoader(Problem& problem, std::string group_file)
      : problem_(problem), data_(problem.authoring.data), group_file_(std::move(group_file)) {}

  void load() {
    problem_.task.groups = {{.stop_on_reject = false, .scoring = Group::Scoring::sum, .only_last_counts = true}};
    const TestCase top = top_settings();
    TestCase sample = top;
    sample.shared = true;
    add_group(0, data_ / "sample", sample);
    add_group(0, data_ / "secret", top);
    if (!problem_.task.scoring.is_scored) make_pass_fail(problem_.task);
  }

  std::vector<TestCase> load_apart(const std::string& name) {
    problem_.task.tests.clear();
    problem_.task.groups = {{}};
    needs_answers_ = name != "invalid_input";
    TestCase inherited = top_settings();
    apply_settings(problem_, read_group_file(data_ / name), inherited);
    add_tests(0, data_ / name, inherited);
    return std::move(problem_.task.tests);
  }

 private:
  // Drafts of the format let data/ itself hold settings.
  TestCase top_settings() {
    TestCase top;
    apply_settings(problem_, read_group_file(data_), top);
    return top;
  }

  Yaml read_settings(const fs::path& file, std::vector<std::string> keys) {
    const std::string text = is_file(file) ? decode_marked(read_file(file, mib(1))) : "";
    Yaml settings = Yaml::parse(substitute(text, problem_.task.build.constants, "{{", "}}"), file);
    keys.insert(keys.end(),
                {"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                 "output_visualizer_args", "full_feedback", "input_validator_flags", "output_validator_flags"});
    warn_of_unknown_keys(problem_, settings, keys);
    return settings;
  }

  Yaml read_group_file(const fs::path& folder) {
    if (is_file(folder / "testdata.yaml") && !is_file(folder / group_file_)) {
      throw InputError((folder / "testdata.yaml").string() + ": this version of the format names it " + group_file_);
    }
    Yaml settings = read_settings(folder / group_file_, {"max_score", "score_aggregation", "require_pass",
                                                         "static_validation_score", "static_validator_args"});
    if (settings["static_validation_score"])
      settings["static_validation_score"].fail("static validators are not supported");
    if (settings["scoring"]) settings["scoring"].fail("this draft's way of scoring is not supported; use max_score");
    return settings;
  }

  void add_group(std::size_t parent, const fs::path& folder, TestCase inherited) {
    const Yaml settings = read_group_file(folder);
    apply_settings(problem_, settings, inherited);
    const std::size_t index = problem_.task.groups.size();
    problem_.task.groups[parent].members.push_back({true, index});
    problem_.task.groups.push_back({.name = folder.lexically_relative(data_)});

    const std::vector<fs::path> entries = data_entries(folder);
    const auto is_group = [&](const fs::path& entry) { return is_file(entry / group_file_); };
    const bool has_groups =
        problem_.task.scoring.is_scored && folder == data_ / "secret" && std::ranges::any_of(entries, is_group);
    if (has_groups) {
      for (const fs::path& entry : entries) {
        if (is_group(entry)) {
          add_group(index, entry, inherited);
        } else if (!is_folder(entry) || !data_entries(entry).empty()) {
          throw InputError(entry.string() + ": lies beside scored groups, but is not one (it has no " + group_file_ +
                           ")");
        }
      }
    } else {
      add_tests(index, folder, inherited);
    }
    if (problem_.task.scoring.is_scored) read_scoring(index, settings, folder);
  }

  void add_tests(std::size_t group, const fs::path& folder, const TestCase& inherited) {
    const std::vector<fs::path> entries = data_entries(folder);
    for (const fs::path& entry : entries) {
      // If none has such a name, the package cannot be meant for a judge that ignores them.
      if (!has_valid_name(entry) && std::ranges::any_of(entries, has_valid_name)) {
        problem_.info.notes.push_back(entry.string() +
                                      ": skipped, as the format allows only letters, digits and _.- in a name");
      } else if (!is_folder(entry)) {
        add_test(group, entry, inherited);
      } else if (entry.extension() != ".files") {
        TestCase settings = inherited;
        const Yaml file = read_group_file(entry);
        if (problem_.task.scoring.is_scored && file["max_score"])
          file["max_score"].fail("scored groups cannot lie within others");
        apply_settings(problem_, file, settings);
        add_tests(group, entry, settings);
      }
    }
  }

  void add_test(std::size_t group, const fs::path& input, TestCase test) {
    const auto beside = [&](const char* extension) { return fs::path(input).replace_extension(extension); };
    if (needs_answers_) {
      attach_files(test, input, data_);
    } else {
      test.name = beside("").lexically_relative(data_);
      test.input = input;
    }
    if (is_folder(beside(".files"))) test.files = beside(".files");
    if (is_file(beside(".yaml")))
      apply_settings(problem_, read_settings(beside(".yaml"), {"hint", "description"}), test);
    problem_.task.groups[group].members.push_back({false, problem_.task.tests.size()});
    problem_.task.tests.push_back(std::move(test));
  }

  void read_scoring(std::size_t index, const Yaml& settings, const fs::path& folder) {
    Group& group = problem_.task.groups[index];
    if (group.name == "sample") {
      group.max_score = 0;
      return;
    }
    const bool is_secret = group.name == "secret";
    const std::string aggregation = settings["score_aggregation"].text(is_secret ? "sum" : "pass-fail");
    if (aggregation == "sum" || aggregation == "min") {
      group.scoring = aggregation == "sum" ? Group::Scoring::sum : Group::Scoring::min;
    } else if (aggregation != "pass-fail") {
      settings["score_aggregation"].fail("expected pass-fail, sum or min");
    }
    group.min_score = 0;
    group.stop_on_reject = group.scoring == Group::Scoring::all_or_nothing;
    if (settings["max_score"].text() != "unbounded") {
      group.max_score = settings["max_score"].number(0, 1e15).value_or(is_secret ? 100 : HUGE_VAL);
    }
    if (group.scoring == Group::Scoring::all_or_nothing && std::isinf(group.max_score)) {
      throw InputError((folder / group_file_).string() + ": a pass-fail group needs a max_score");
    }
    if (is_secret)
      problem_.task.scoring.max_score = std::isinf(group.max_score) ? std::nullopt : std::optional(group.max_score);
    if (group.members.empty() && !is_secret)
      problem_.info.notes.push_back(folder.string() + ": has no tests, and scores 0");
    read_requirements(index, settings["require_pass"]);
    share_out_points(group);
  }

  void read_requirements(std::size_t index, const Yaml& names) {
    const auto earlier = problem_.task.groups.begin() + static_cast<std::ptrdiff_t>(index);
    for (const std::string& name : names.texts()) {
      const auto found = std::find_if(problem_.task.groups.begin(), earlier, [&](const Group& group) {
        return !name.empty() && name != "secret" && (group.name == name || group.name == "secret/" + name);
      });
      if (found == earlier) names.fail("'" + name + "' is not an earlier group");
      problem_.task.groups[index].required.push_back(found - problem_.task.groups.begin());
    }
  }

  void share_out_points(const Group& group) {
    const bool unbounded = std::isinf(group.max_score);
    const double shares = group.scoring == Group::Scoring::sum ? static_cast<double>(group.members.size()) : 1;
    for (const Group::Member& member : group.members) {
      if (member.is_group) continue;
      TestCase& test = problem_.task.tests[member.index];
      test.points = unbounded ? 0 : group.max_score / shares;
      test.points_are_maximum = !unbounded;
      test.checker_score = unbounded ? CheckerScore::required : CheckerScore::optional;
      if (group.scoring == Group::Scoring::all_or_nothing) test.checker_score = CheckerScore::forbidden;
    }
  }

  Problem& problem_;
  fs::path data_;
  std::string group_file_;
  bool needs_answers_ = true;
};

}  // namespace

void load_kattis_data(Problem& problem, const std::string& group_file) { DataLoader(problem, group_file).load(); }

std::vector<TestCase> load_kattis_cases(Problem problem, const std::string& name) {
  // Settings under the older name are read as far as they bear on these cases.
  const bool older =
      is_file(problem.authoring.data / "testdata.yaml") || is_file(problem.authoring.data / name / "testdata.yaml");
  return DataLoader(problem, older ? "testdata.yaml" : "test_group.yaml").load_apart(name);
}

}  // namespace gavel
