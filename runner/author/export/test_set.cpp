#include "runner/author/export/test_set.hpp"

#include <algorithm>
#include <cerrno>

#include "runner/author/export/export.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/formats/loaders.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plan.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/comparison.hpp"
#include "runner/model/described_subtasks.hpp"
#include "runner/model/description.hpp"
#include "runner/model/rules/points.hpp"

namespace gavel {
namespace {

constexpr const char* kPlanHeading = "# Each test's name, and how gavel build makes it.";

// The package that holds the folder, if any.
std::optional<fs::path> package_above(const fs::path& folder) {
  for (fs::path above = fs::canonical(folder); above.has_relative_path(); above = above.parent_path()) {
    if (is_package(above)) return above;
  }
  return std::nullopt;
}

bool is_for_plan(const Problem& problem, const fs::path& folder) {
  open_test_set(folder);
  if (!problem.authoring.plan || !problem.authoring.plan->fault.empty()) return false;
  return lies_in(folder, problem.authoring.plan->root / problem.authoring.plan->prefix);
}

// A search forgives an input its blanks, but `build` and `verify` do not.
void require_exact_blanks(const Problem& problem, std::string_view input, const fs::path& file) {
  for (const auto& description : problem.authoring.descriptions) {
    if (!is_file(description->name) || !lies_in(description->name, problem.info.folder)) continue;
    if (const auto fault = description->fault_in(input, Blanks::exact))
      throw InputError(file.string() + ": not written, as it is not a valid input: " + *fault);
  }
}

// There, letter case counts unless the flags say otherwise.
Arguments flags_in_plain_folder(const Task& task) {
  Arguments flags = task.checking.arguments;
  if (uses_default_comparison(task) && !parse_comparison(flags).case_sensitive &&
      std::ranges::count(flags, "tokens") == 0)
    flags.insert(flags.begin(), "tokens");
  return flags;
}

std::string settings_text(const Problem& problem) {
  YamlWriter yaml;
  yaml.map("limits");
  if (problem.task.limits.time) yaml.number("time_limit", problem.task.limits.time->count());
  yaml.number("memory", problem.task.limits.memory.mib());
  if (problem.task.limits.output) yaml.number("output", problem.task.limits.output->mib());
  yaml.end();
  if (problem.task.is<Interactive>()) {
    yaml.map("interactor").word("program", "generators/interactor");
    yaml.word("convention", std::string(to_text(interactor_of(problem.task)->convention))).end();
  }
  yaml.map("checker").texts("args", flags_in_plain_folder(problem.task));
  if (!problem.task.checking.checkers.empty()) {
    const ProgramSpec& checker = problem.task.checking.checkers.front();
    yaml.word("program", "generators/checker").word("convention", std::string(to_text(checker.convention)));
    yaml.word("needs_answer", checker.needs_answer ? "true" : "false");
    if (const auto code = checker.bad_input_exit) yaml.number("bad_input_exit", *code);
    // A plain folder's own scale runs to 1.
    const std::optional<double> full = points_for_right_output(problem.task, stand_in_test(problem));
    const bool gives_points = checker.convention == Convention::testlib || checker.convention == Convention::either;
    if (gives_points && full && *full != 1) yaml.number("full_points", *full);
  }
  yaml.end();
  if (problem.task.io.prompts != Prompts::none) yaml.word("dialogue", std::string(to_text(problem.task.io.prompts)));
  if (problem.task.io.ignores_exit_code) yaml.word("ignore_exit_code", "true");
  if (!problem.task.build.drivers.empty()) {
    const bool start =
        std::ranges::any_of(problem.task.build.drivers, [](const auto& one) { return one.second.starts_processes; });
    yaml.map("drivers").word("folder", "generators/drivers").word("start_processes", start ? "true" : "false");
  }
  return "# How gavel judges the tests in this folder.\n" + yaml.finish();
}

void copy_program(const Task& task, const ProgramSpec& program, const fs::path& to) {
  fs::create_directories(to);
  for (const SourceFile& file : source_of(task, program).files) put_file(to / file.name, file.content, file.executable);
}

bool holds_other_data(const fs::path& file, std::string_view content) {
  return fs::exists(file) && !holds(file, content);
}

void write_settings(const fs::path& generators, const Problem& problem) {
  if (problem.task.checking.checkers.size() > 1)
    throw InputError(problem.task.name +
                     " has several checkers, and a plain folder takes one; add the tests to the problem itself");
  if (std::ranges::any_of(problem.task.build.drivers,
                          [](const auto& one) { return !one.second.solution_name.empty(); })) {
    log_warning("in the test set, a solution must itself have the name that the driver expects");
  }
  if (!problem.task.checking.checkers.empty())
    copy_program(problem.task, problem.task.checking.checkers.front(), generators / "checker");
  if (problem.task.is<Interactive>())
    copy_program(problem.task, *interactor_of(problem.task), generators / "interactor");
  for (const auto& [language, driver] : problem.task.build.drivers)
    copy_program(problem.task, {driver.folder}, generators / "drivers" / language);
  if (is_judged_by_description(problem.task))
    put_file(generators / kSpecName, without_points(problem.task.checking.description));
  put_file(generators / "gavel.yaml", settings_text(problem));
}

void keep_or_add_settings(const fs::path& folder, const Problem& problem, const Draft& draft) {
  const fs::path file = folder / "generators/gavel.yaml";
  const auto is_there = [&](const char* name) { return fs::exists(folder / "generators" / name); };
  const bool is_described = is_judged_by_description(problem.task);
  if (is_described && is_there(kSpecName)) {
    if (!holds(folder / "generators" / kSpecName, without_points(problem.task.checking.description)))
      log_warning((folder / "generators" / kSpecName).string() + ": kept, though it is not the problem's description");
  } else if (std::ranges::none_of(std::array{"gavel.yaml", "checker", "interactor", "drivers"}, is_there)) {
    draft.add_all([&](const fs::path& generators) { write_settings(generators, problem); });
  } else if (is_described || holds_other_data(file, settings_text(problem))) {
    log_warning(file.string() + ": kept, though its settings differ from the problem's");
  }
}

}  // namespace

void add_problem_settings(const fs::path& folder, const Problem& problem) {
  write_settings(folder / "generators", problem);
}

void open_test_set(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw InputError(folder.string() + ": cannot write tests there: " + error.message());
}

std::optional<std::string> hides_own_tests(const Problem& problem, const fs::path& folder) {
  const auto is_at_risk = [](const TestCase& test) { return may_be_left_behind(test.input); };
  if (!problem.authoring.plan || !problem.authoring.plan->prefix.empty() || !lies_in(folder, problem.info.folder) ||
      std::ranges::none_of(problem.task.tests, is_at_risk)) {
    return std::nullopt;
  }
  return folder.string() + ": beside a new test there, whose input ends in .in, the problem's own would be skipped";
}

TestSet::TestSet(const Problem& problem, fs::path folder)
    : problem_(problem),
      folder_(std::move(folder)),
      is_planned_(is_for_plan(problem, folder_)),
      made_(is_planned_ ? problem.info.folder : package_above(folder_).value_or(folder_), MadeFiles::kWrite) {
  if (const auto harm = hides_own_tests(problem, folder_)) throw InputError(*harm + "; name a folder outside it");
  const std::optional<fs::path> package = package_above(folder_);
  if (package && !lies_in(folder_, problem.info.folder))
    log_warning(package->string() + ": its validators do not see these tests, as it is not named as the PROBLEM");
  // A plain folder cannot hold a manager, or say that there are several passes.
  if (!is_planned_ && !package && !problem.task.is<Communication>() && !runner_of(problem.task).has_passes)
    keep_or_add_settings(folder_, problem, made_.draft());
  remove_lone_answers();
  for (const fs::path& file : list_folder(folder_)) {
    if (file.extension() == ".in" && is_file(file)) inputs_.emplace(fs::file_size(file), file);
  }
  if (!is_planned_) return;
  for (const std::vector<PlannedTest>& tests : {problem.authoring.plan->tests, listed_tests(problem)}) {
    for (const PlannedTest& test : tests)
      plan_lines_[test.name.substr(std::min(test.name.size(), problem.authoring.plan->prefix.size()))] = test.line;
  }
}

// A gavel that was killed may have written one, and not its input. That of a planned test is left to `gavel build`.
void TestSet::remove_lone_answers() {
  for (const fs::path& file : made_.all()) {
    if (file.extension() != ".ans" || fs::exists(fs::path(file).replace_extension(".in"))) continue;
    if (const auto made = made_.find(file); made && made->key == MadeFiles::kUnplannedKey) made_.forget(file);
  }
}

// Gives this answer to the tests that have this input. False if one of them has another, which was made by hand.
bool TestSet::mend_answers(std::string_view input, std::string_view answer, fs::path& kept) {
  const auto [first, last] = inputs_.equal_range(input.size());
  for (auto entry = first; entry != last; ++entry) {
    const fs::path other = fs::path(entry->second).replace_extension(".ans");
    if (!holds(entry->second, input) || !holds_other_data(other, answer)) continue;
    const std::optional<MadeFiles::Entry> made = made_.find(other);
    if (!made) {
      log_warning(
          other.string() +
          ": kept, though the reference now answers its input otherwise; delete both files to get the new answer");
      kept = entry->second;
      return false;
    }
    made_.write(other, answer, made->key == MadeFiles::kUnplannedKey ? made->key : MadeFiles::kUnknownKey);
    log_note(other.string() + ": replaced by the reference's new answer");
  }
  return true;
}

std::string TestSet::planned_name(const fs::path& stem) const {
  return (fs::canonical(folder_) / stem.filename())
      .lexically_relative(resolved(problem_.authoring.plan->root / problem_.authoring.plan->prefix));
}

// The plan first: in a plain folder without one, the copy would be taken for a test that lacks its answer.
void TestSet::keep_input(const fs::path& found, std::string_view input) const {
  const fs::path plan = problem_.info.folder / kPlanFile;
  if (!is_file(plan)) made_.draft().write(plan, std::string(kPlanHeading) + "\n");
  made_.draft().write(problem_.info.folder / found, input);
}

fs::path TestSet::add(const std::string& name, std::string_view input, std::string_view answer, const Arguments& call) {
  if (lies_in(folder_, problem_.info.folder)) require_exact_blanks(problem_, input, folder_ / (name + ".in"));
  const std::lock_guard lock(mutex_);
  if (fs::path kept; !mend_answers(input, answer, kept)) return kept;
  for (int copy = 1;; ++copy) {
    const std::string stem = folder_ / (copy == 1 ? name : name + "-" + std::to_string(copy));
    const std::string own = is_planned_ ? planned_name(stem) : "";
    const fs::path found = "generators/found/" + own + ".in";
    const std::string line = plan_words(call.empty() ? Arguments{"input=" + found.string()} : call);
    const bool is_listed = plan_lines_.contains(own);
    const bool is_same_call = is_listed && !call.empty() && plan_lines_[own] == line &&
                              !made_.is_hand_made(stem + ".in") && !made_.is_hand_made(stem + ".ans");
    const bool is_taken = holds_other_data(stem + ".in", input) || holds_other_data(stem + ".ans", answer) ||
                          (is_listed && plan_lines_[own] != line) ||
                          (is_planned_ && call.empty() && holds_other_data(problem_.info.folder / found, input));
    if (is_taken && !is_same_call) continue;
    if (is_planned_ && call.empty()) keep_input(found, input);
    if (is_planned_ && !is_listed) {
      append_line(made_.draft(), problem_.info.folder / kPlanFile, kPlanHeading, plan_words({own}) + " " + line);
      plan_lines_[own] = line;
    }
    // Whatever cuts this short, an input never stands beside another's answer, nor without one.
    if (holds_other_data(stem + ".in", input)) made_.forget(stem + ".in");
    const char* key = is_planned_ ? MadeFiles::kUnknownKey : MadeFiles::kUnplannedKey;
    made_.write(stem + ".ans", answer, key);
    made_.write(stem + ".in", input, key);
    return stem + ".in";
  }
}

}  // namespace gavel
