#include "runner/engine/prepare.hpp"

#include <algorithm>
#include <set>

#include "runner/base/log.hpp"
#include "runner/engine/pending_tests.hpp"
#include "runner/execute/find_convention.hpp"
#include "runner/execute/task_type.hpp"
#include "runner/verify/time_limit.hpp"

namespace gavel {
namespace {

// Without one of these no submission could be judged.
void require_runnable_programs(const Problem& problem, const Languages& languages) {
  for_each_program(problem, [&](Role role, const ProgramSpec& program) {
    if (!judges_with(problem, role) || is_runnable(problem, program, languages)) return;
    throw InputError(program.path.string() + ": this program's language is not supported; --languages can add one");
  });
}

void require_known_languages(const Limits& limits, const Languages& languages) {
  std::vector<std::string> ids;
  for (const Language& language : languages.all()) ids.push_back(language.id);
  for (const auto* changes : {&limits.time_by_language, &limits.memory_by_language}) {
    for (const auto& [id, change] : *changes) {
      if (languages.named(id) != nullptr) continue;
      throw InputError("a limit is given for the language '" + id + "', but the table has only " + join(ids, ", ") +
                       "." + suggestion(id, ids));
    }
  }
}

void settle_conventions(const Runtime& runtime, Problem& problem) {
  const auto first = std::ranges::find_if(problem.tests, is_made);
  if (first == problem.tests.end()) return;
  const Executor executor = runtime.executor(problem);
  for_each_program(problem, [&](Role role, ProgramSpec& program) {
    if (role != Role::checker && role != Role::interactor) return;
    if (program.convention != Convention::either && !program.convention_is_forced) return;
    try {
      const OpenTest test = open_test(*first);
      program.convention =
          role == Role::checker ? convention_of(executor, test, program) : convention_of_interactor(executor, test);
      if (std::exchange(program.convention_is_forced, false)) return;
      log_note(program.path.string() + ": follows the " + std::string(to_text(program.convention)) + " convention");
    } catch (const JudgeError& error) {
      log_debug(error.what());  // each output that it should have judged gets a JE with this reason
    }
  });
}

// Without the harness, a program could print the answers by itself. A package's examples show what else it means to
// take.
void allow_only_harnesses(Problem& problem, const Languages& languages) {
  for (const auto& [id, driver] : problem.drivers) {
    if (id != "default" && languages.named(id) == nullptr && problem.loader == "plain")
      log_warning(driver.folder.string() + ": not used, as no language has this name; gavel doctor lists them");
  }
  if (!problem.languages.empty() || problem.drivers.empty()) return;
  std::set<std::string> ids;
  bool has_harness = false;
  for (const Language& language : languages.all()) {
    const bool is_harnessed = harness_for(problem, language).has_value();
    has_harness |= is_harnessed;
    if (problem.drivers.contains(language.id) || (language.dialect_of.empty() && is_harnessed)) ids.insert(language.id);
  }
  if (!has_harness) return;
  if (const fs::path accepted = problem.folder / "submissions/accepted"; is_folder(accepted)) {
    for (const fs::path& file : list_files(accepted)) {
      if (const Language* language = languages.of_file(file)) ids.insert(language->id);
    }
  }
  problem.languages = {ids.begin(), ids.end()};
}

}  // namespace

Problem problem_without_files(const std::string& name) {
  return {.name = name, .loader = "plain", .limits = {.time = Seconds(1), .memory = mib(256)}};
}

ReadyProblem prepare(const Engine& engine, Problem problem, const Overrides& overrides, Preparation wanted) {
  const Runtime& runtime = engine.runtime();
  problem = with_overrides(std::move(problem), overrides);
  require_known_languages(problem.limits, runtime.languages());
  if (wanted.tests || wanted.time_limit) {
    require_runnable_programs(problem, runtime.languages());
    if (wanted.tests) make_pending_tests(runtime, problem);
    if (wanted.data_as_utf8 && overrides.only_test.empty()) read_data_as_utf8(problem, overrides);
    settle_conventions(runtime, problem);
  }
  if (wanted.time_limit && !problem.limits.time) problem.limits.time = find_time_limit(runtime, problem);
  if (wanted.submissions) apply_grading_overrides(problem, overrides);
  if (wanted.submissions) allow_only_harnesses(problem, runtime.languages());
  problem.sanitizes = overrides.sanitize;
  return ReadyProblem(std::move(problem));
}

void require_one_output(const Problem& problem, const std::string& command) {
  if (task_of(problem).has_one_output() && !task_of(problem).takes_outputs) return;
  throw InputError(problem.name + " is " + std::string(task_of(problem).phrase) + " problem, which gavel " + command +
                   " does not support: use gavel grade");
}

void require_checkable_output(const Problem& problem) {
  if (!task_of(problem).takes_outputs) require_one_output(problem, "check");
}

}  // namespace gavel
