#include "runner/author/plan/reference.hpp"

#include <algorithm>

#include "runner/judge/execute/task_type.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

Solution built_reference(const ProblemExecutor& executor, bool with_driver) {
  const Problem& problem = executor.problem;
  return {
      executor.tools.get(executor.box, problem.task, Role::reference, problem.authoring.reference.value(), with_driver),
      Profile::tool, true};
}

bool gives_an_answer(const ProblemExecutor& executor, const OpenTest& test, bool with_driver) {
  try {
    const TestRun run = run_test(executor, test, built_reference(executor, with_driver));
    return run.result.verdict == Verdict::AC && (test.answer || size_of(run.output.get()).count > 0);
  } catch (const MachineTrouble&) {
    throw;
  } catch (const JudgeError&) {
    return false;
  }
}

// A reference gets the driver as any solution does. But it may be a whole program, which works only without one. That
// is tried out once, on the problem's first test or else on this one.
bool needs_driver(const ProblemExecutor& executor, const OpenTest& test) {
  const Problem& problem = executor.problem;
  if (problem.task.build.drivers.empty()) return false;
  const auto try_on = [&](const OpenTest& known) {
    return gives_an_answer(executor, known, true) || !gives_an_answer(executor, known, false);
  };
  return again_after_trouble(executor.box, [&] {
    return executor.tools.uses_driver.get(
        problem.task.name + "\n" + problem.authoring.reference.value().path.native(), [&] {
          const auto first = std::ranges::find_if(problem.task.tests, is_made);
          return first == problem.task.tests.end() ? try_on(test) : try_on(open_test(*first));
        });
  });
}

}  // namespace

ReferenceAnswer ask_reference(const ProblemExecutor& executor, const TestCase& test, std::string_view input) {
  using Kind = ReferenceAnswer::Kind;
  if (!executor.problem.authoring.reference) {
    throw InputError(
        executor.problem.info.folder.string() +
        ": has no reference solution; put one in submissions/accepted/, or name it in generators/gavel.yaml");
  }
  const OpenTest unanswered{test, sealed_file(input)};
  const Solution reference = built_reference(executor, needs_driver(executor, unanswered));
  const TestRun run = again_if_in_doubt(
      executor.box, [&] { return run_test(executor, unanswered, reference); }, std::mem_fn(&TestRun::failed_in_doubt));
  if (run.result.verdict == Verdict::AC) return {Kind::answer, read_whole(run.output.get()), false, run.outcome.cpu};

  const Outcome& outcome = run.outcome;
  const auto exited_with = [&](std::optional<int> code) { return code && outcome.exited_with(*code); };
  const ProgramSpec& spec = executor.problem.authoring.reference.value();
  const std::string said = split_message(outcome.errors).first;
  if (exited_with(spec.no_answer_exit)) return {Kind::no_answer, said.empty() ? "no answer exists" : said};
  if (exited_with(spec.bad_input_exit)) return {Kind::bad_input, said};
  const bool ended_well = outcome.exited_with(0) || outcome.stopped_by == Limit::cancelled;
  return {
      Kind::failure, ended_well ? "fails: " + run.result.message : describe_ending(outcome, run.limits),
      run.result.verdict == Verdict::TLE || run.result.verdict == Verdict::MLE || run.result.verdict == Verdict::OLE};
}

}  // namespace gavel
