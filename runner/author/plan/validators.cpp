#include "runner/author/plan/validators.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/judge/execute/tool_run.hpp"

namespace gavel {
namespace {

Arguments validator_arguments(const TestCase& test, const ProgramSpec& validator) {
  Arguments arguments;
  for (const std::string& key : {std::string(), validator.path.stem().string(), validator.path.filename().string()}) {
    if (test.validator_arguments.contains(key)) arguments = test.validator_arguments.at(key);
  }
  arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
  return arguments;
}

// Where subtasks have points, the problem asks for no other input.
std::optional<std::string> outside_all_subtasks(const InputDescription& description, std::string_view input) {
  std::optional<std::string> fault;
  for (std::size_t index = description.has_points() ? description.subtasks().size() : 0; index-- > 0;) {
    fault = description.fault_in(input, Blanks::loose, description.subtasks()[index]);
    if (!fault) break;
  }
  return fault;
}

}  // namespace

std::optional<std::string> fit_descriptions(const Problem& problem, const TestCase& test, std::string_view input,
                                            Blanks blanks) {
  for (const auto& description : problem.authoring.descriptions) {
    std::vector<std::string> subtasks{""};
    if (!test.name.empty())
      std::ranges::copy(description->subtasks_of(problem, test.name), std::back_inserter(subtasks));
    if (!problem.authoring.subtask.empty() && description == problem.authoring.descriptions.front())
      subtasks.push_back(problem.authoring.subtask);
    for (const std::string& subtask : subtasks) {
      if (auto fault = description->fault_in(input, blanks, subtask)) return fault;
    }
    if (auto fault = outside_all_subtasks(*description, input)) return fault;
  }
  return std::nullopt;
}

std::optional<std::string> validate(const ProblemExecutor& executor, const TestCase& test, std::string_view input) {
  if (auto fault = fit_descriptions(executor.problem, test, input, Blanks::loose)) return fault;
  return run_validators(executor, test, input, executor.problem.authoring.validators);
}

std::optional<std::string> run_validators(const ProblemExecutor& executor, const TestCase& test, std::string_view input,
                                          std::span<const ProgramSpec> validators) {
  for (const ProgramSpec& validator : validators) {
    const Fd input_file = sealed_file(input);
    ToolRun run = run_tool(executor, {.role = Role::validator,
                                      .program = validator,
                                      .arguments = validator_arguments(test, validator),
                                      .input = input_file.get(),
                                      .files = test.files,
                                      .copy_own_files = true});
    if (validator.convention != Convention::testlib && run.outcome.exited_with(42)) continue;
    if (validator.convention != Convention::kattis && run.outcome.exited_with(0)) continue;
    run.outcome.errors.insert(0, run.program->without_folder(run.output.substr(0, kib(4).count)));
    return validator.path.filename().string() + " " + run.ending();
  }
  return std::nullopt;
}

}  // namespace gavel
