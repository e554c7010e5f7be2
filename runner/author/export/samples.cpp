#include <algorithm>

#include "runner/author/export/comparison.hpp"
#include "runner/author/export/export.hpp"
#include "runner/author/export/test_set.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/described_subtasks.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

constexpr std::string_view kKitGuide = R"(These are the tests that you may see. The grading has others too.

Try your program on them, in this folder:

    gavel grade . PATH/TO/YOUR/PROGRAM

)";
constexpr std::string_view kWithoutGavel =
    "Without gavel, give it each .in file as input, and compare what it prints with the .ans file.\n";

// A plain folder shows the tests whose names start so.
std::string kit_name(const std::string& name) {
  const std::string flat = replace_all(name, "/", "-");
  return to_lower(flat).starts_with("sample") ? flat : "sample-" + flat;
}

// What add_problem_settings() leaves out.
std::string run_settings(const Task& task) {
  YamlWriter yaml;
  if (!task.build.standard.empty()) yaml.text("std", task.build.standard);
  if (!task.build.command.empty()) yaml.text("build", task.build.command);
  if (!task.limits.counts_stderr) yaml.word("count_stderr", "false");
  if (!task.io.input_file.empty() || !task.io.output_file.empty()) {
    yaml.map("files").word("or_stdio", task.io.allows_stdio ? "true" : "false");
    if (!task.io.input_file.empty()) yaml.text("input", task.io.input_file);
    if (!task.io.output_file.empty()) yaml.text("output", task.io.output_file);
    yaml.end();
  }
  std::map<std::string, std::map<std::string, LimitChange>> changes;
  for (const auto& [language, change] : task.limits.time_by_language) changes[language]["time"] = change;
  for (const auto& [language, change] : task.limits.memory_by_language) changes[language]["memory"] = change;
  if (!changes.empty()) yaml.map("languages");
  for (const auto& [language, own] : changes) {
    yaml.map(language);
    for (const auto& [what, change] : own)
      yaml.text(what, change.value ? to_text(*change.value) : to_text(change.factor) + "x");
    yaml.end();
  }
  return yaml.finish();
}

void write_plain_kit(const Problem& problem, const fs::path& folder) {
  Problem shown = problem;
  std::erase_if(shown.task.tests, [](const TestCase& test) { return !test.shared; });
  shown.task.checking.arguments = shown.task.tests.front().checker_arguments;
  if (!has_common_flags(shown.task)) refuse_export(problem, "checker flags that differ between its visible tests");
  if (shown.task.checking.checkers.size() > 1) refuse_export(problem, "its several checkers");
  for (const TestCase& test : shown.task.tests) {
    const auto own = [&](const char* extension) { return folder / (kit_name(test.name) + extension); };
    put_copy(test.input, own(".in"));
    if (!test.ignores_stdout) put_copy(test.saved_answer.empty() ? test.answer : test.saved_answer, own(".ans"));
    if (!test.files.empty()) put_copy(test.files, own(".files"));
    if (!test.expected_files.empty()) put_copy(test.expected_files, own(".expected"));
    if (test.exit_code != 0) put_file(own(".rc"), std::to_string(test.exit_code) + "\n");
    std::string words;
    for (const std::string& word : test.arguments) words += "'" + replace_all(word, "'", "'\\''") + "' ";
    if (!words.empty()) put_file(own(".args"), words + "\n");
  }
  add_problem_settings(folder, shown);
  const fs::path settings = folder / "generators/gavel.yaml";
  write_file(settings, read_file(settings, mib(1)) + run_settings(problem.task));
}

// The driver holds only the visible cases by now.
void write_suite_kit(const Problem& problem, const fs::path& folder) {
  const auto& [language, driver] = *problem.task.build.drivers.begin();
  put_copy(driver.folder, folder);
  YamlWriter yaml;
  yaml.word("all_visible", "true").map("limits").number("time_limit", problem.task.limits.time.value().count());
  yaml.number("memory", problem.task.limits.memory.mib()).end();
  yaml.map("drivers").word("start_processes", driver.starts_processes ? "true" : "false");
  put_file(folder / "generators/gavel.yaml", yaml.finish() + run_settings(problem.task));
}

// Only a package can say that a problem has several passes, or takes outputs.
void write_package_kit(const Problem& problem, const fs::path& folder) {
  const auto is_elsewhere = [&](const TestCase& test) { return test.shared != test.name.starts_with("sample/"); };
  if (!has_data_folder(problem) || std::ranges::any_of(problem.task.tests, is_elsewhere))
    throw InputError(problem.task.name + " is " + std::string(runner_of(problem.task).phrase) +
                     " problem, whose kit can only be a Kattis package's samples");
  for (const char* part : {"problem.yaml", "data/sample", "output_validator", "output_validators", "include"}) {
    if (fs::exists(problem.info.folder / part)) put_copy(problem.info.folder / part, folder / part);
  }
  if (is_judged_by_description(problem.task))
    put_file(folder / "generators" / kSpecName, without_points(problem.task.checking.description));
  put_file(folder / "generators/gavel.yaml",
           "limits: {time_limit: " + to_text(problem.task.limits.time.value().count()) + "}\n");
}

void write_kit(const Problem& problem, const fs::path& folder) {
  const fs::path& starter = problem.authoring.starter;
  const Task& task = problem.task;
  const bool is_plain = task.is<Batch>() || (task.is<Interactive>() && !has_data_folder(problem));
  (task.is<Suite>() ? write_suite_kit : is_plain ? write_plain_kit : write_package_kit)(problem, folder);
  if (fs::exists(starter)) put_copy(starter, folder / "starter" / (is_folder(starter) ? "" : starter.filename()));
  put_file(folder / "README.txt", std::string(kKitGuide).append(task.is<Suite>() ? "" : kWithoutGavel));
  if (!task.is<Suite>() && (!uses_default_comparison(task) || !task.build.drivers.empty()))
    log_warning(task.name +
                ": the kit holds the source of its checker, interactor or harness; see that it gives nothing away");
}

}  // namespace

void export_samples(const std::vector<Problem>& problems, const fs::path& destination) {
  for (const Problem& problem : problems) {
    if (std::ranges::any_of(problem.task.tests, &TestCase::shared)) continue;
    throw InputError(problem.task.name +
                     " has no visible test; name some sample1.in and so on, or set 'visible' in a course file");
  }
  write_whole(problems.front(), destination, [&](const fs::path& top) {
    for (const Problem& problem : problems) write_kit(problem, problems.size() == 1 ? top : top / problem.task.name);
  });
}

}  // namespace gavel
