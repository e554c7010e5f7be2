#include "runner/model/problem.hpp"

namespace gavel {
namespace {

void visit_programs(auto& problem, const auto& visit) {
  for_each_program(problem.task, visit);
  auto& authoring = problem.authoring;
  for (auto& validator : authoring.validators) visit(Role::validator, validator);
  for (auto& generator : authoring.generators) {
    if (!generator.description) visit(Role::generator, generator.program);
  }
  if (authoring.shrinker) visit(Role::shrinker, *authoring.shrinker);
  if (authoring.reference) visit(Role::reference, *authoring.reference);
}

}  // namespace

void for_each_program(Problem& problem, const std::function<void(Role, ProgramSpec&)>& visit) {
  visit_programs(problem, visit);
}

void for_each_program(const Problem& problem, const std::function<void(Role, const ProgramSpec&)>& visit) {
  visit_programs(problem, visit);
}

TestCase stand_in_test(const Problem& problem) {
  TestCase test =
      problem.authoring.stand_in.value_or(problem.task.tests.empty() ? TestCase{} : problem.task.tests.back());
  if (!problem.authoring.stand_in) test.name.clear();  // which says what subtasks it is in
  test.input.clear();
  test.answer.clear();
  if (!problem.authoring.stand_in) test.saved_answer.clear();
  test.expected_files.clear();
  test.ignores_stdout = false;
  test.exit_code = 0;
  if (!problem.authoring.stand_in) test.checker_arguments = problem.task.checking.arguments;
  test.shared = true;
  test.pass_fail_only = true;
  test.time_limit.reset();
  test.memory_limit.reset();
  return test;
}

TestCase test_with_input(const Problem& problem, std::string_view input) {
  for (const TestCase& test : problem.task.tests) {
    if (!is_file(test.input) || fs::file_size(test.input) != input.size()) continue;
    if (read_file(test.input, Bytes{input.size()}) != input) continue;
    TestCase found = test;
    if (!is_file(found.answer)) found.answer.clear();
    return found;
  }
  return stand_in_test(problem);
}

}  // namespace gavel
