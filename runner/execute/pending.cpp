#include "runner/execute/pending.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/test_run.hpp"

namespace gavel {
namespace {

[[noreturn]] void give_up(const Problem& problem, const TestCase& test, const std::string& cause) {
  throw InputError(problem.origin.string() + ": cannot make the test " + test.name + ": " + cause);
}

// One call of a generator may write the inputs of several tests.
void generate_inputs(Box& box, Tools& tools, const Problem& problem, const std::vector<PendingTest>& batch) {
  const PendingTest& first = batch.front();
  const Program& program = tools.get(box, problem, *first.generator, "generator");
  const Command command = tool_command(problem, program, first.arguments, box.fresh_scratch());
  const ToolRun run = run_on_text(box, command, "");
  for (const PendingTest& pending : batch) {
    const TestCase& test = problem.tests[pending.test];
    const fs::path written = fs::path(command.folder) / pending.file;
    if (!run.outcome.exited_with(0))
      give_up(problem, test, "its generator " + describe_ending(run.outcome, command.limits));
    if (!pending.file.empty() && !is_file(written))
      give_up(problem, test, "its generator wrote no file " + pending.file);
    write_file(test.input, pending.file.empty() ? run.output : read_file(written, kLargestData));
  }
}

// `problem` has no checker. So a WA of a batch run means only that its output is not the empty answer.
void make_answer(Box& box, Tools& tools, const Problem& problem, const TestCase& test) {
  const Program& program = tools.get(box, problem, *problem.workshop.reference, "main solution");
  const Solution solution{std::shared_ptr<const Program>(std::shared_ptr<void>(), &program)};
  const Fd input = open_file(test.input);
  const Fd no_answer = sealed_file("");
  const TestRun run = run_test(box, {tools, problem, test, input.get(), no_answer.get()}, solution);
  const Verdict verdict = run.checked.verdict;
  if (verdict != Verdict::AC && (verdict != Verdict::WA || problem.interactor)) {
    give_up(problem, test, "the main solution fails: " + run.checked.message);
  }
  save_contents(run.output.get(), test.answer);
}

}  // namespace

void make_pending_tests(Sandbox& sandbox, Tools& tools, Problem& problem) {
  if (problem.pending.empty()) return;
  log_note(problem.name + ": the package lacks the files of " + plural(problem.pending.size(), "test") +
           "; making them with its generators and its main solution");
  const fs::path& folder = problem.storage.emplace_back(std::make_shared<TempFolder>())->path();
  std::map<std::pair<fs::path, Arguments>, std::size_t> calls;
  std::vector<std::vector<PendingTest>> batches;
  for (const PendingTest& pending : problem.pending) {
    TestCase& test = problem.tests[pending.test];
    test.answer = folder / (std::to_string(pending.test) + ".ans");
    if (!pending.generator) continue;
    test.input = folder / (std::to_string(pending.test) + ".in");
    const auto [call, is_new] = calls.emplace(std::pair(pending.generator->path, pending.arguments), batches.size());
    if (is_new) batches.emplace_back();
    batches[call->second].push_back(pending);
  }
  sandbox.for_each(batches.size(),
                   [&](Box& box, std::size_t index) { generate_inputs(box, tools, problem, batches[index]); });

  Problem unchecked = problem;
  unchecked.checkers.clear();
  unchecked.limits.time = problem.limits.tool_time;
  unchecked.limits.memory = std::max(problem.limits.memory, problem.limits.tool_memory);
  sandbox.for_each(problem.pending.size(), [&](Box& box, std::size_t index) {
    TestCase test = problem.tests[problem.pending[index].test];
    test.checker_arguments.clear();
    make_answer(box, tools, unchecked, test);
  });
  problem.pending.clear();
}

}  // namespace gavel
