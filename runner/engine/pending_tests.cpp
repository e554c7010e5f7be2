#include "runner/engine/pending_tests.hpp"

#include <algorithm>

#include "runner/author/plan/making.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/tool_run.hpp"

namespace gavel {

void make_pending_tests(const Runtime& runtime, Problem& problem) {
  if (problem.authoring.pending.empty()) return;
  const std::string tests = plural(problem.authoring.pending.size(), "test");
  log_note(problem.task.name + (problem.info.format == "plain"
                                    ? ": making the answers of " + tests + " with the solution"
                                    : ": the package lacks the files of " + tests +
                                          "; making them with its generators and its main solution"));
  const fs::path& folder = problem.info.new_storage();
  std::map<std::pair<fs::path, Arguments>, std::size_t> calls;
  std::vector<std::vector<PendingTest>> batches;
  for (const PendingTest& pending : problem.authoring.pending) {
    TestCase& test = problem.task.tests[pending.test];
    if (pending.needs_answer) test.answer = folder / (std::to_string(pending.test) + ".ans");
    if (!pending.makes_input()) continue;
    test.input = folder / (std::to_string(pending.test) + ".in");
    const auto [call, is_new] = calls.emplace(
        std::pair(pending.generator ? pending.generator->path : test.input, pending.arguments), batches.size());
    if (is_new) batches.emplace_back();
    batches[call->second].push_back(pending);
  }
  runtime.for_each(problem, batches.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    const std::vector<PendingTest>& batch = batches[index];
    const std::vector<MadeInput> made = make_inputs(executor, batch, problem.task.tests[batch.front().test]);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const TestCase& test = problem.task.tests[batch[i].test];
      write_file(test.input, made[i].input);
      if (const std::optional<std::string>& answer = made[i].answer; answer && batch[i].needs_answer)
        write_file(test.answer, *answer);
    }
  });
  runtime.for_each(problem, problem.authoring.pending.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    const PendingTest& pending = problem.authoring.pending[index];
    const TestCase& test = problem.task.tests[pending.test];
    const std::string input = read_file(test.input, kLargestData);
    if (!pending.makes_input()) require_checksum(problem, input, pending.input_checksum);
    if (pending.needs_answer && !is_file(test.answer))
      write_file(test.answer, make_answer(executor, pending, test, input));
  });
  problem.authoring.pending.clear();
}

}  // namespace gavel
