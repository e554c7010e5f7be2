#include "runner/execute/reference.hpp"

#include "runner/base/error.hpp"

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

}  // namespace

ReferenceAnswer solve(Box& box, Tools& tools, const Problem& problem, const TestCase& test, std::string_view input) {
  const Workshop& workshop = problem.workshop;
  if (!workshop.reference) {
    throw InputError(
        problem.folder.string() +
        ": has no reference solution; put one in submissions/accepted/, or name it in generators/gavel.yaml");
  }
  const Program& program = tools.get(box, problem, *workshop.reference, "reference");
  const Command command = tool_command(problem, program, test.arguments, box.fresh_scratch());
  if (!test.files.empty()) copy_files(test.files, command.folder);
  const fs::path folder = command.folder;
  if (!problem.input_file.empty()) write_file(folder / problem.input_file, input);
  ToolRun run = run_on_text(box, command, input);
  if (!problem.output_file.empty() && is_file(folder / problem.output_file)) {
    run.output = read_file(folder / problem.output_file, kLargestData);
  }
  if (run.outcome.exited_with(0)) return {ReferenceAnswer::Kind::answer, std::move(run.output)};

  run.outcome.errors = program.without_folder(run.outcome.errors);
  const auto exited_with = [&](std::optional<int> code) { return code && run.outcome.exited_with(*code); };
  const std::string said = split_message(run.outcome.errors).first;
  if (exited_with(workshop.no_answer_exit))
    return {ReferenceAnswer::Kind::no_answer, said.empty() ? "no answer exists" : said};
  if (exited_with(workshop.reference_bad_input_exit)) return {ReferenceAnswer::Kind::bad_input, said};
  return {ReferenceAnswer::Kind::failure, describe_ending(run.outcome, command.limits)};
}

std::optional<std::string> validate(Box& box, Tools& tools, const Problem& problem, const TestCase& test,
                                    std::string_view input) {
  for (const ProgramSpec& validator : problem.validators) {
    const Program& program = tools.get(box, problem, validator, "input validator");
    const Command command = tool_command(problem, program, validator_arguments(test, validator), box.fresh_scratch());
    if (program.own_files.size() > 1) program.copy_own_files(command.folder);
    if (!test.files.empty()) copy_files(test.files, command.folder);
    ToolRun run = run_on_text(box, command, input);
    if (validator.convention != Convention::testlib && run.outcome.exited_with(42)) continue;
    if (validator.convention != Convention::kattis && run.outcome.exited_with(0)) continue;
    run.outcome.errors = program.without_folder(run.output.substr(0, kib(4).count) + run.outcome.errors);
    return validator.path.filename().string() + " " + describe_ending(run.outcome, command.limits);
  }
  return std::nullopt;
}

TestCase stand_in_test(const Problem& problem) {
  TestCase test = problem.tests.empty() ? TestCase{} : problem.tests.back();
  test.name.clear();
  test.input.clear();
  test.answer.clear();
  test.checker_arguments = problem.checker_arguments;
  test.shared = true;
  return test;
}

}  // namespace gavel
