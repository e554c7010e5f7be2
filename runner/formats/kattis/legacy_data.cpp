#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/kattis/kattis.hpp"

namespace gavel {
namespace {

constexpr double kLargestScore = 1e300;

// The keys of testdata.yaml that are in force in a folder: each is that of the nearest folder above that has it.
using Settings = std::map<std::string, Yaml>;

void read_range(const Yaml& range, Group& group) {
  if (!range) return;
  std::vector<double> ends;
  const std::vector<std::string> words = split_words(join(range.texts(), " "));
  for (const std::string& word : words) {
    const bool infinite = contains(to_lower(word), "inf");
    if (const auto end = infinite ? std::optional(word[0] == '-' ? -HUGE_VAL : HUGE_VAL) : parse_number(word)) {
      ends.push_back(*end);
    }
  }
  if (words.size() != 2 || ends.size() != 2 || ends[0] > ends[1]) range.fail("expected two numbers, the lower first");
  group.min_score = ends[0];
  group.max_score = ends[1];
}

class LegacyLoader {
 public:
  LegacyLoader(Problem& problem, const Yaml& metadata, CheckerScore checker_score)
      : problem_(problem),
        data_(problem.authoring.data),
        grading_(metadata["grading"] ? metadata["grading"] : metadata["scoring"]),
        common_flags_(read_checker_arguments(problem, metadata["validator_flags"])),
        checker_score_(problem.task.scoring.is_scored ? checker_score : CheckerScore::ignored) {}

  void load() {
    warn_of_unknown_keys(problem_, grading_,
                         {"objective", "show_test_data_groups", "accept_score", "reject_score", "range", "on_reject"});
    problem_.task.scoring.lower_is_better = is_choice(grading_["objective"], "min", "max");
    problem_.task.checking.arguments = common_flags_;
    add_group(data_, {});
    if (!problem_.task.scoring.is_scored) return make_pass_fail(problem_.task);

    problem_.task.groups.front().rejected_scores_zero = true;
    problem_.task.checking.may_score_rejection = true;
    // A range is inherited, so that of a group may be far above what it can give.
    for (Group& group : problem_.task.groups) group.max_score = best_score(problem_.task, group);
    const double best = problem_.task.groups.front().max_score;
    problem_.task.scoring.max_score =
        std::isinf(best) || problem_.task.scoring.lower_is_better ? std::nullopt : std::optional(best);
    if (problem_.task.scoring.lower_is_better) {
      problem_.info.notes.push_back(grading_["objective"].where() + ": lower scores are better here, if accepted");
    }
  }

 private:
  static bool is_choice(const Yaml& value, const std::string& choice, const std::string& usual) {
    const std::string word = value.text(usual);
    if (word != choice && word != usual) value.fail("expected " + usual + " or " + choice);
    return word == choice;
  }

  void read_settings(const fs::path& folder, Settings& settings) {
    if (is_file(folder / "test_group.yaml")) {
      throw InputError((folder / "test_group.yaml").string() + ": needs 'problem_format_version: 2025-09'");
    }
    const Yaml file = Yaml::load(folder / "testdata.yaml");
    warn_of_unknown_keys(problem_, file,
                         {"on_reject", "grading", "grader_flags", "input_validator_flags", "output_validator_flags",
                          "input_validator_args", "output_validator_args", "accept_score", "reject_score", "range"});
    for (const Yaml& entry : file.entries()) settings[replace_all(entry.key(), "_args", "_flags")] = entry;
    // These were once set for the whole problem.
    for (const char* key : {"accept_score", "reject_score", "range"}) {
      if (grading_[key]) settings[key] = grading_[key];
    }
  }

  void read_grader_flags(const Yaml& flags, Group& group) {
    using enum Group::Scoring;
    using enum Group::Verdicts;
    static const std::map<std::string, Group::Scoring> scorings{
        {"sum", sum}, {"avg", average}, {"min", min}, {"max", max}};
    static const std::map<std::string, Group::Verdicts> verdicts{{"worst_error", worst_error},
                                                                 {"no_errors", worst_error},
                                                                 {"first_error", first_error},
                                                                 {"always_accept", always_accept}};
    for (const std::string& flag : read_arguments(flags)) {
      if (scorings.contains(flag)) {
        group.scoring = scorings.at(flag);
      } else if (verdicts.contains(flag)) {
        group.verdicts = verdicts.at(flag);
      } else if (flag == "accept_if_any_accepted") {
        group.accept_if_any = true;
      } else if (flag == "ignore_sample") {
        group.only_last_counts = group.name.empty();
      } else if (const std::string note = flags.where() + ": unknown grader flag '" + flag + "'";
                 std::ranges::count(problem_.info.notes, note) == 0) {
        problem_.info.notes.push_back(note);
      }
    }
    if (!problem_.task.scoring.is_scored && (group.accept_if_any || group.verdicts == always_accept)) {
      flags.fail("accepting failed tests is not supported in a pass-fail problem");
    }
  }

  Group make_group(const fs::path& folder, Settings& settings) {
    Group group{.name = folder == data_ ? "" : folder.lexically_relative(data_).string(),
                .stop_on_reject = !is_choice(settings["on_reject"], "continue", "break"),
                .scoring = Group::Scoring::sum,
                .verdicts = Group::Verdicts::worst_error};
    if (grading_["on_reject"]) group.stop_on_reject = grading_["on_reject"].text() == "first_error";
    read_range(settings["range"], group);
    group.uses_grader = is_choice(settings["grading"], "custom", "default");
    if (!group.uses_grader) {
      read_grader_flags(settings["grader_flags"], group);
      return group;
    }
    if (!problem_.task.scoring.is_scored)
      settings["grading"].fail("a custom grader is not supported in a pass-fail problem");
    const std::vector<ProgramSpec> graders = programs_in(problem_.info.folder / "graders", problem_);
    if (graders.size() != 1) {
      settings["grading"].fail("this needs one program in graders/, which holds " + std::to_string(graders.size()));
    }
    problem_.task.scoring.grader = graders.front();
    group.grader_arguments = read_arguments(settings["grader_flags"]);
    return group;
  }

  TestCase make_test(Settings& settings) const {
    TestCase test{.points = settings["accept_score"].number(-kLargestScore, kLargestScore).value_or(1),
                  .reject_points = settings["reject_score"].number(-kLargestScore, kLargestScore).value_or(0),
                  .checker_score = uses_default_comparison(problem_.task) ? CheckerScore::ignored : checker_score_};
    test.points_are_maximum = test.checker_score == CheckerScore::ignored;
    const Yaml& output = settings["output_validator_flags"];
    if (output.is_map() && problem_.task.checking.checkers.size() > 1)
      output.fail("a checker for each group is not supported");
    test.checker_arguments =
        read_checker_arguments(problem_, output.is_map() ? output["flags"] : output, common_flags_);
    const Yaml& input = settings["input_validator_flags"];
    if (!input.is_map()) {
      test.validator_arguments[""] = read_arguments(input);
    } else if (input["name"]) {
      test.validator_arguments[input["name"].text()] = read_arguments(input["flags"]);
    } else {
      for (const Yaml& entry : input.entries()) test.validator_arguments[entry.key()] = read_arguments(entry);
    }
    return test;
  }

  std::vector<fs::path> members_of(const fs::path& folder, const Group& group) {
    if (folder != data_) return data_entries(folder);
    for (const fs::path& entry : data_entries(folder)) {
      if (!is_folder(entry))
        problem_.info.notes.push_back(entry.string() + ": skipped, as it is in neither sample/ nor secret/");
    }
    if (problem_.task.scoring.is_scored || !group.only_last_counts) return {data_ / "sample", data_ / "secret"};
    problem_.info.notes.push_back((data_ / "sample").string() + ": skipped, as the grader flags say ignore_sample");
    return {data_ / "secret"};
  }

  // Returns false, and adds nothing, for a group without tests: it has no part in any result.
  bool add_group(const fs::path& folder, Settings settings) {
    read_settings(folder, settings);
    const std::size_t index = problem_.task.groups.size();
    problem_.task.groups.push_back(make_group(folder, settings));
    TestCase test = make_test(settings);
    test.shared = problem_.task.groups[index].name.starts_with("sample");
    for (const fs::path& entry : members_of(folder, problem_.task.groups[index])) {
      if (const std::size_t next = problem_.task.groups.size(); is_folder(entry)) {
        if (add_group(entry, settings)) problem_.task.groups[index].members.push_back({true, next});
      } else if (folder != data_) {
        attach_files(test, entry, data_);
        problem_.task.groups[index].members.push_back({false, problem_.task.tests.size()});
        problem_.task.tests.push_back(test);
      }
    }
    if (index == 0 || !problem_.task.groups[index].members.empty()) return true;
    if (!test.shared) problem_.info.notes.push_back(folder.string() + ": skipped, as it has no tests");
    problem_.task.groups.pop_back();
    return false;
  }

  Problem& problem_;
  fs::path data_;
  Yaml grading_;
  Arguments common_flags_;
  CheckerScore checker_score_;
};

}  // namespace

void load_legacy_data(Problem& problem, const Yaml& metadata, CheckerScore checker_score) {
  LegacyLoader(problem, metadata, checker_score).load();
}

}  // namespace gavel
