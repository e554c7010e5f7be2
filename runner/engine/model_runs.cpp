#include "runner/engine/model_runs.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/judge/execute/suites/call_values.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

Solution built_model(const Runtime& runtime, const Problem& problem) {
  const fs::path& path = problem.authoring.reference.value().path;
  const SolutionSource source =
      solution_source(problem.task, program_at(path, problem, runtime.languages()), runtime.languages());
  const Build build =
      source.refusal.empty() ? build_solution(runtime.executor(problem), source) : Build{.error = source.refusal};
  if (!build.program) throw InputError(path.string() + ": the model solution cannot be built: " + build.error);
  return {build.program, Profile::tool, true};
}

TestRun run_model(const Executor& executor, const OpenTest& test, const Solution& model) {
  return again_if_in_doubt(
      executor.box, [&] { return run_test(executor, test, model); }, std::mem_fn(&TestRun::failed_in_doubt));
}

std::string text_of(const fs::path& file) { return read_whole(open_file(file).get()); }

// An exception may be the model's own mistake, and an address differs from program to program.
std::string value_to_expect(const Problem& problem, const TestCase& test, const SuiteRun& run) {
  const CaseReport* call = run.find(test.arguments.at(0));
  if (call == nullptr) call = run.find("");
  const std::string value =
      call == nullptr ? "" : call->value.value_or(call->said.empty() ? call->printed : call->said);
  if (call != nullptr && call->error.empty() && !contains(value, " at 0x")) return value;
  const std::string cause = call == nullptr       ? describe_ending(run.outcome, run.limits)
                            : call->error.empty() ? "gives " + value
                                                  : "raises " + call->error;
  throw InputError(problem.info.origin.string() + ": " + replace_all(test.arguments[0], ".py::", ":") +
                   ": the model solution cannot fill in a value for " + excerpt(trim(text_of(test.input)), 100) +
                   ", as it " + excerpt(cause, 200));
}

}  // namespace

void answer_calls(const Runtime& runtime, Problem& problem) {
  const std::vector<PendingTest> pending = std::exchange(problem.authoring.pending, {});
  if (!problem.authoring.reference && pending.size() == problem.task.tests.size())
    throw InputError(problem.info.origin.string() +
                     ": no call has a value below it; write them, or give a --solution to fill them in");
  if (!problem.authoring.reference || !problem.task.as<Suite>()->fault.empty()) return;
  const Solution model = built_model(runtime, problem);
  const ProblemExecutor executor = runtime.executor(problem);
  const SuiteRun run = again_after_trouble(executor.box, [&] { return run_whole_suite(executor, model); });
  if (!pending.empty())
    log_note(problem.task.name + ": filling in the values of " + plural(pending.size(), "call") + " with the solution");
  for (const PendingTest& one : pending) {
    const TestCase& test = problem.task.tests[one.test];
    write_file(test.answer, value_to_expect(problem, test, run));
  }
  for (TestCase& test : problem.task.tests) {
    const CaseReport* call = run.find(test.arguments.at(0));
    if (call != nullptr && !call->value && !call->printed.empty())
      test.arguments = {test.arguments[0], std::string(kCallPrints)};
  }
}

void take_prompts_out_of_answers(const Runtime& runtime, Problem& problem) {
  if (!problem.authoring.reference || !problem.task.io.output_file.empty()) return;
  const Solution model = built_model(runtime, problem);
  const fs::path folder = problem.info.new_storage();
  std::vector<TestCase>& tests = problem.task.tests;
  runtime.for_each(problem, tests.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    TestCase& test = tests[index];
    const TestRun run = run_model(executor, open_test(test), model);
    const std::string bare = run.result.verdict == Verdict::AC ? read_whole(run.output.get()) : text_of(test.answer);
    if (join(split_words(bare), "").size() >= join(split_words(text_of(test.answer)), "").size()) return;
    write_file(test.answer = folder / std::to_string(index), bare);
    test.saved_answer.clear();
  });
  const auto is_blank = [](const TestCase& test) {
    return test.expected_files.empty() && trim(text_of(test.answer)).empty();
  };
  if (!tests.empty() && std::ranges::all_of(tests, is_blank))
    throw InputError(problem.task.name +
                     ": all that the model solution prints looks like a prompt; end its results with a line break");
}

Prompts likely_dialogue(const Runtime& runtime, Problem problem) {
  const Solution model = built_model(runtime, problem);
  const TestCase& first = problem.task.tests.at(0);
  const OpenTest test{first, open_file(first.input), is_file(first.answer) ? open_file(first.answer) : Fd()};
  for (const Prompts prompts : {Prompts::transcript, Prompts::ignored}) {
    if (prompts == Prompts::transcript && !test.answer) continue;
    problem.task.io.prompts = prompts;
    const TestRun run = run_model(runtime.executor(problem), test, model);
    if (run.has_prompted && run.result.verdict == Verdict::AC) return prompts;
  }
  return Prompts::none;
}

}  // namespace gavel
