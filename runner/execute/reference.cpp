#include "runner/execute/reference.hpp"

#include "runner/execute/task_type.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {

ReferenceAnswer ask_reference(const Executor& executor, const TestCase& test, std::string_view input) {
  using Kind = ReferenceAnswer::Kind;
  const Solution reference = reference_solution(executor);
  const OpenTest unanswered{test, sealed_file(input)};
  const TestRun run = again_if_in_doubt(
      executor.box, [&] { return run_test(executor, unanswered, reference); }, std::mem_fn(&TestRun::failed_in_doubt));
  if (run.result.verdict == Verdict::AC) return {Kind::answer, read_whole(run.output.get())};

  const Outcome& outcome = run.outcome;
  const auto exited_with = [&](std::optional<int> code) { return code && outcome.exited_with(*code); };
  const ProgramSpec& spec = executor.problem.reference.value();
  const std::string said = split_message(outcome.errors).first;
  if (exited_with(spec.no_answer_exit)) return {Kind::no_answer, said.empty() ? "no answer exists" : said};
  if (exited_with(spec.bad_input_exit)) return {Kind::bad_input, said};
  const bool ended_well = outcome.exited_with(0) || outcome.stopped_by == Limit::cancelled;
  return {Kind::failure, ended_well ? "fails: " + run.result.message : describe_ending(outcome, run.limits)};
}

}  // namespace gavel
