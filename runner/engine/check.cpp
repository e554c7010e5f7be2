#include "runner/engine/check.hpp"

#include <algorithm>

namespace gavel {
namespace {

constexpr Bytes kLargestImage = mib(64);

Fd find_answer(const Engine& engine, const ReadyProblem& problem, const TestCase& test, const CheckRequest& request) {
  if (request.answer >= 0) return duplicate(request.answer);
  if (!test.answer.empty()) return open_file(test.answer);
  if (!problem->checkers.empty() && std::ranges::none_of(problem->checkers, &ProgramSpec::needs_answer)) {
    return sealed_file("");
  }
  if (!problem->reference) {
    throw InputError(problem->name + " has no reference solution to make the answer with: give --answer FILE");
  }
  const ReferenceAnswer answer = solve(engine, problem, request.input);
  if (answer.kind == ReferenceAnswer::Kind::no_answer) throw InputError(request.input.name + ": " + answer.text);
  return sealed_file(answer.text);
}

}  // namespace

CheckedOutput check(const Engine& engine, const ReadyProblem& problem, const CheckRequest& request) {
  require_one_output(*problem, "check");
  const Executor executor = engine.runtime().executor(*problem);
  const TestCase settings = test_with_input(*problem, request.input.text);
  const OpenTest test{settings, sealed_file(request.input.text), find_answer(engine, problem, settings, request)};
  const TempFolder feedback;
  CheckedOutput checked{right_or_wrong(executor, test, request.output, request.draw ? feedback.path() : fs::path())};
  if (checked.result.bad_input) throw InputError(request.input.name + ": " + checked.result.detail);
  if (checked.result.verdict == Verdict::JE) {
    blame_input_if_invalid(executor, request.input);
    throw JudgeError(checked.result.message);
  }
  if (request.draw) checked.drawn = draw_pictures(executor, test, request.output, feedback.path(), kLargestImage);
  return checked;
}

}  // namespace gavel
