#include "runner/engine/prepare.hpp"

#include <algorithm>
#include <set>

#include "runner/author/examples/time_limit.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/model_runs.hpp"
#include "runner/engine/pending_tests.hpp"
#include "runner/judge/execute/find_convention.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/described_subtasks.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

// Without one of these no submission could be judged.
void require_runnable_programs(const Task& task, const Languages& languages) {
  for_each_program(task, [&](Role role, const ProgramSpec& program) {
    if (!decides_results(role) || is_runnable(task, program, languages)) return;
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
  const auto first = std::ranges::find_if(problem.task.tests, is_made);
  if (first == problem.task.tests.end()) return;
  const ProblemExecutor executor = runtime.executor(problem);
  for_each_program(problem.task, [&](Role role, ProgramSpec& program) {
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
  for (const auto& [id, driver] : problem.task.build.drivers) {
    if (id != "default" && languages.named(id) == nullptr && problem.authoring.standards.needs_known_drivers)
      log_warning(driver.folder.string() + ": not used, as no language has this name; gavel doctor lists them");
  }
  if (!problem.task.build.languages.empty() || problem.task.build.drivers.empty()) return;
  std::set<std::string> ids;
  bool has_harness = false;
  for (const Language& language : languages.all()) {
    const bool is_harnessed = harness_for(problem.task, language).has_value();
    has_harness |= is_harnessed;
    if (problem.task.build.drivers.contains(language.id) || (language.dialect_of.empty() && is_harnessed))
      ids.insert(language.id);
  }
  if (!has_harness) return;
  if (const fs::path accepted = problem.info.folder / "submissions/accepted"; is_folder(accepted)) {
    for (const fs::path& file : list_files(accepted)) {
      if (const Language* language = languages.of_file(file)) ids.insert(language->id);
    }
  }
  problem.task.build.languages = {ids.begin(), ids.end()};
}

std::optional<InputForm> input_form_of(const Authoring& authoring) {
  for (const auto& description : authoring.descriptions) {
    if (description->mistake().empty())
      return InputForm{description->kind == InputDescription::Kind::checktestdata, description->source};
  }
  return std::nullopt;
}

}  // namespace

ReadyProblem prepare(const Engine& engine, Problem problem, const Preparation& wanted) {
  const Runtime& runtime = engine.runtime();
  Task& task = problem.task;
  require_known_languages(task.limits, runtime.languages());
  if (wanted.tests || wanted.time_limit) {
    require_runnable_programs(problem.task, runtime.languages());
    if (wanted.grading && !wanted.grading->solution.empty()) use_files(task, *wanted.grading);
    if (wanted.tests) (is_list_of_calls(task) ? answer_calls : make_pending_tests)(runtime, problem);
    if (wanted.data_as_utf8) read_data_as_utf8(problem, wanted.grading ? wanted.grading->encoding : "");
    if (wanted.tests) score_by_description(problem);
    settle_conventions(runtime, problem);
  }
  if (wanted.time_limit && !task.limits.time) task.limits.time = find_time_limit(runtime, problem);
  if (wanted.tests && task.is<Batch>() && task.io.prompts == Prompts::ignored)
    take_prompts_out_of_answers(runtime, problem);
  if (wanted.grading) {
    apply_grading_overrides(problem, *wanted.grading);
    allow_only_harnesses(problem, runtime.languages());
  }
  if (task.io.prompts != Prompts::none && (!task.is<Batch>() || !task.io.input_file.empty()))
    throw InputError("--dialogue does not apply to " + task.name + ", whose programs do not read a test from stdin");
  task.sanitizes = wanted.sanitize;
  task.checking.cross_checks = wanted.cross_check;
  task.input_form = input_form_of(problem.authoring);
  return ReadyProblem(std::move(problem));
}

void require_one_output(const Problem& problem, const std::string& command) {
  if (runner_of(problem.task).has_one_output() && !runner_of(problem.task).takes_outputs) return;
  throw InputError(problem.task.name + " is " + std::string(runner_of(problem.task).phrase) + " problem, which gavel " +
                   command + " does not support: use gavel grade");
}

}  // namespace gavel
