#include "runner/formats/overrides.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/formats/common/testlib_header.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plain/plain_judges.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/auto_comparison.hpp"
#include "runner/model/comparison.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

void override_limits(Problem& problem, const Overrides& overrides) {
  Limits& limits = problem.task.limits;
  if (overrides.time_limit) limits.time = overrides.time_limit;
  if (overrides.time_limit) problem.info.limits_warning.clear();
  if (overrides.output_limit) limits.output = overrides.output_limit;
  limits.memory = overrides.memory_limit.value_or(limits.memory);
  limits.tool_time = overrides.tool_time.value_or(limits.tool_time);
  for (TestCase& test : problem.task.tests) {
    if (overrides.time_limit) test.time_limit.reset();
    if (overrides.memory_limit) test.memory_limit.reset();
  }
  for (const auto& [language, change] : overrides.time_by_language) limits.time_by_language[language] = change;
  for (const auto& [language, change] : overrides.memory_by_language) limits.memory_by_language[language] = change;
  if (overrides.ignore_stderr) limits.counts_stderr = false;
}

bool names_standard_checker(const Overrides& overrides) {
  return is_standard_checker(overrides.checker) && !fs::exists(overrides.checker);
}

std::optional<ProgramSpec> named_judge(const fs::path& path) {
  if (path == kNoProgram) return std::nullopt;
  if (!is_folder(path)) open_file(path);
  return ProgramSpec{.path = path, .convention = Convention::either};
}

void force_convention(Task& task, Convention convention) {
  for (ProgramSpec& checker : task.checking.checkers) {
    checker.convention = convention;
    checker.convention_is_forced = convention != Convention::either;
  }
  if (!task.checking.checkers.empty()) return;
  if (!task.is<Interactive>()) throw InputError("--checker-convention needs --checker PROGRAM");
  if (convention != Convention::kattis && convention != Convention::testlib && convention != Convention::either)
    throw InputError("--checker-convention: an interactor follows kattis or testlib");
  std::get<Interactive>(task.type).interactor.convention = convention;
}

void override_judges(Problem& problem, const Overrides& overrides) {
  if (!overrides.interactor.empty()) choose_interactor(problem, named_judge(overrides.interactor));
  if (names_standard_checker(overrides)) {
    choose_checker(problem, std::nullopt);
    if (!uses_default_comparison(problem.task))
      throw InputError("--checker " + overrides.checker.string() + " does not apply to " + problem.task.name +
                       ", whose interactor or manager judges");
    set_checker_arguments(problem.task, {overrides.checker});
    problem.task.checking.forgives_byte_order_mark = true;
  } else if (!overrides.checker.empty()) {
    choose_checker(problem, named_judge(overrides.checker));
  }
  if (overrides.checker_convention) force_convention(problem.task, *overrides.checker_convention);
}

void leave_answers_to_reference(Problem& problem) {
  for (std::size_t index = 0; index < problem.task.tests.size(); ++index) {
    if (is_file(problem.task.tests[index].answer)) continue;
    problem.task.tests[index].answer.clear();
    problem.authoring.pending.push_back({.test = index});
  }
}

void settle_plain_folder(Problem& problem, const Overrides& overrides) {
  if (problem.task.is<Interactive>()) give_empty_answers(problem);
  if (overrides.runs_unanswered && overrides.reference.empty()) leave_unanswered(problem);
  overrides.reference.empty() ? require_answers(problem) : leave_answers_to_reference(problem);
  if (uses_default_comparison(problem.task)) settle_plain_comparison(problem);
}

void override_comparison(Task& task, const Overrides& overrides) {
  if (overrides.compare) {
    set_checker_arguments(task, *overrides.compare);
    task.checking.forgives_byte_order_mark = true;
    if (uses_default_comparison(task)) parse_comparison(task.checking.arguments);
  }
  if (overrides.pattern.empty()) return;
  if (!uses_default_comparison(task))
    throw InputError("--pattern does not apply to " + task.name + ", which has a checker");
  Arguments flags = task.checking.arguments;
  flags.insert(flags.end(), {"pattern", overrides.pattern});
  parse_comparison(flags);
  set_checker_arguments(task, flags);
}

// A description of narrower inputs leaves the problem's own output block in force.
void choose_output_description(Problem& problem, const Overrides& overrides) {
  auto descriptions = problem.authoring.descriptions;
  if (overrides.description) descriptions.insert(descriptions.begin(), overrides.description);
  const auto found = std::ranges::find_if(descriptions, &InputDescription::describes_output);
  if (found == descriptions.end()) return;
  const InputDescription& description = **found;
  Task& task = problem.task;
  if (task.checking.checkers.empty() && sets_comparison(overrides)) {
    if (*found != overrides.description) return;
    throw InputError(description.name + ": its output block judges, so no comparison applies; leave one of them out");
  }
  if (!uses_default_comparison(task) && !description.mistake().empty()) return;
  description.model();
  if (!task.is<Batch>() && !task.is<OutputOnly>())
    throw InputError(description.name + ": an output block cannot judge " + task.name + ", which has no single output");
  task.checking.description = description.source;
  if (*found == overrides.description && !task.checking.checkers.empty())
    log_note(task.name + " has a checker, which judges in place of the output block; --checker none sets it aside");
}

ProgramSpec named_program(const fs::path& path, Convention convention = Convention::kattis) {
  if (!is_folder(path)) open_file(path);
  return {.path = path, .binary = is_executable(path) ? path : "", .convention = convention};
}

void override_inputs(Problem& problem, const Overrides& overrides) {
  // A test that is to be the problem's own must pass all that the problem validates with, as well as the user's.
  const bool adds_tests = lies_in(overrides.destination, problem.info.folder);
  if (!overrides.validator.empty()) {
    if (!adds_tests) problem.authoring.validators.clear();
    problem.authoring.validators.insert(problem.authoring.validators.begin(),
                                        named_program(overrides.validator, Convention::either));
  }
  if (overrides.description) {
    // The problem's .ctd files filter in any case.
    std::erase_if(problem.authoring.descriptions,
                  [&](const auto& own) { return own->kind == InputDescription::Kind::spec && !adds_tests; });
    generate_from(problem, overrides.description);
  }
  if (!overrides.generator.empty()) {
    problem.authoring.generators = {{.program = named_program(overrides.generator),
                                     .arguments = overrides.generator_arguments,
                                     .profiles = {{"generator", ""}}}};
  }
  if (adds_tests && !overrides.sorts_into_groups)
    suit_folder(problem, overrides.destination, sets_comparison(overrides));
  if (overrides.subtask.empty()) return;
  if (problem.authoring.descriptions.empty())
    throw InputError("--subtask needs a description of the input: give --spec");
  problem.authoring.descriptions.front()->model(overrides.subtask);
  problem.authoring.subtask = overrides.subtask;
  // A generator program knows nothing of the subtask.
  if (overrides.generator.empty())
    std::erase_if(problem.authoring.generators, [](const Generator& own) { return !own.description; });
}

void refuse_other_judging(const Task& task, const Overrides& overrides) {
  const auto refuse_if = [&](bool is_given, const std::string& what) {
    if (is_given) throw InputError(what + " does not apply to " + task.name + ", which its suite or its calls judge");
  };
  refuse_if(has_checker(task) || (!overrides.checker.empty() && overrides.checker != kNoProgram), "a checker");
  refuse_if(!task.checking.arguments.empty() || sets_comparison(overrides), "a comparison");
  refuse_if(!task.build.command.empty() || !overrides.build_command.empty(), "a build command");
}

}  // namespace

void apply_overrides(Problem& problem, const Overrides& overrides) {
  if (problem.task.is<Suite>()) refuse_other_judging(problem.task, overrides);
  override_limits(problem, overrides);
  problem.task.io.prompts = overrides.prompts.value_or(problem.task.io.prompts);
  problem.task.io.ignores_exit_code |= overrides.ignore_exit_code;
  if (!overrides.build_command.empty()) problem.task.build.command = overrides.build_command;
  if (!overrides.standard.empty()) problem.task.build.standard = overrides.standard;
  override_judges(problem, overrides);
  override_comparison(problem.task, overrides);
  choose_output_description(problem, overrides);
  override_inputs(problem, overrides);
  if (!overrides.reference.empty()) problem.authoring.reference = named_program(overrides.reference);
  if (!overrides.starter.empty() && !is_folder(overrides.starter)) open_file(overrides.starter);
  problem.authoring.starter = overrides.starter.empty() ? problem.info.folder / "starter" : overrides.starter;
  require_known_judges(problem, overrides.solutions);
  if (problem.info.format == "plain") settle_plain_folder(problem, overrides);
  attach_testlib_header(problem);
}

bool sets_comparison(const Overrides& overrides) {
  return overrides.compare || !overrides.pattern.empty() || names_standard_checker(overrides);
}

void suit_folder(Problem& problem, const fs::path& folder, bool keeps_comparison) {
  std::optional<TestCase> settings = settings_in(problem, folder);
  if (!settings) return;
  if (keeps_comparison) settings->checker_arguments = problem.task.checking.arguments;
  make_inputs_like(problem, *settings);
}

}  // namespace gavel
