// The solution reads one input and writes one output, which is then checked.

#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/dialogue.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/auto_comparison.hpp"
#include "runner/model/rules/compare.hpp"

namespace gavel {
namespace {

// Points `output` at the file that the solution had to write. Returns why it cannot, if so.
std::optional<std::string> take_output_file(const fs::path& file, Fd& output) {
  if (!is_file(file) || access(file.c_str(), R_OK) != 0) {
    const char* hint = size_of(output.get()).count > 0 ? "; it printed to stdout instead" : "";
    return "the program did not write " + file.filename().string() + hint;
  }
  output = open_file(file);
  return std::nullopt;
}

// The first file that differs takes the place of the run's output.
void check_files(const Task& task, const TestCase& test, const fs::path& folder, TestRun& run) {
  const Arguments flags = uses_default_comparison(task) ? test.checker_arguments : Arguments{"auto"};
  for (const fs::path& expected : list_files(test.expected_files)) {
    const std::string name = expected.lexically_relative(test.expected_files);
    Fd wanted = open_file(expected);
    if (!is_file(folder / name) || access((folder / name).c_str(), R_OK) != 0) {
      run.result = {
          {Verdict::WA, "the program did not write " + name, "the program did not write a file that it must"}};
      run.wanted_file = std::move(wanted);
      run.output = sealed_file("");
      return;
    }
    Fd written = open_file(folder / name);
    const bool is_binary = contains(read_start(wanted.get(), kib(64)), {"\0", 1});
    const auto difference = compare_output(written.get(), wanted.get(),
                                           comparison_for(is_binary ? Arguments{"exact"} : flags, wanted.get()));
    if (!difference) continue;
    run.result = {{Verdict::WA, name + ": " + difference->message,
                   "a file that it wrote is wrong on line " + std::to_string(difference->output_line)}};
    run.wanted_file = std::move(wanted);
    run.output = std::move(written);
    return;
  }
}

// The reference's output may become an answer, so it is read in one way, whatever the test accepts.
void note_prompts(const Task& task, const Conversation& conversation, TestRun& run) {
  const Turn& first = conversation.turns.front();
  run.has_prompted = !trim(first.shown + first.errors).empty();
  if (task.io.prompts == Prompts::ignored && task.io.output_file.empty())
    run.output = sealed_file(without_prompts(conversation));
}

TestRun run_batch(const Executor& executor, const OpenTest& test, const Solution& solution, const fs::path& feedback) {
  const Task& task = executor.task;
  SolutionRun started(executor, test, solution);
  const bool allows_stdio = task.io.allows_stdio || solution.is_reference;
  // A copy tells the program nothing about which test it is, or where the answers are.
  const Fd input = task.io.input_file.empty() || allows_stdio ? sealed_copy(test.input.get()) : Fd();
  TestRun run{.limits = started.command.limits,
              .output = solution.is_reference ? memory_file() : buffer_file(started.limits.output)};
  started.command.input = input.get();
  started.command.output = run.output.get();
  std::optional<Terminal> terminal;
  if (task.io.prompts != Prompts::none && input) terminal.emplace(started.command);

  run.outcome = executor.box.run(started.command);
  run.result = {started.classify(run.outcome)};
  const Conversation conversation = terminal ? terminal->conversation(started.command) : Conversation();
  if (terminal && run.result.verdict == Verdict::AC) run.output = output_to_judge(executor, test, conversation);
  if (run.result.verdict == Verdict::AC && !task.io.output_file.empty()) {
    const auto fault = take_output_file(fs::path(started.command.folder) / task.io.output_file, run.output);
    if (fault && !allows_stdio) run.result = {{Verdict::WA, *fault}};
  }
  if (run.result.verdict == Verdict::AC && !test.settings.ignores_stdout) {
    Executor checking = executor;
    if (task.checking.sees_solution)
      checking.give_checker_files = std::bind_front(&SolutionRun::copy_files_to, &started);
    run.result = check_output(checking, test, run.output.get(), feedback);
  }
  if (run.result.verdict == Verdict::AC && !test.settings.expected_files.empty() && !solution.is_reference)
    check_files(task, test.settings, started.command.folder, run);
  if (solution.is_reference && !conversation.turns.empty()) note_prompts(task, conversation, run);
  if (run.result.verdict != Verdict::AC) started.rule_out_trouble(run.outcome);
  run.doubtful = is_doubtful(run.outcome, started.limits);

  const bool unchecked = run.result.verdict == Verdict::AC && !test.answer;
  if (run.result.verdict != Verdict::WA && !unchecked) return run;
  const bool out_of_memory = solution.program->reports_out_of_memory(run.outcome.errors);
  if (auto crash = hidden_crash(run.outcome, started.limits, out_of_memory)) run.result = {std::move(*crash)};
  return run;
}

CheckResult check_again(const Executor& executor, const OpenTest& test, const Solution& /*solution*/,
                        const TestRun& run, const fs::path& feedback) {
  return check_output(executor, test, run.output.get(), feedback);
}

}  // namespace

const TaskRunner kBatchTask{.phrase = "a batch", .run = run_batch, .repeat = check_again};

}  // namespace gavel
