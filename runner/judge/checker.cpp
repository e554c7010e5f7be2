#include "runner/judge/checker.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/judge/compare.hpp"

namespace gavel {
namespace {

Judgement compare(const Trial& trial, int output) {
  const auto difference = compare_output(output, trial.answer, parse_comparison(trial.test.checker_arguments));
  if (!difference) return {};
  const std::string brief = size_of(output).count == 0 ? "no output"
                                                       : "the output differs from the answer on line " +
                                                             std::to_string(difference->output_line);
  return {{Verdict::WA, difference->message, brief}};
}

Judgement run_checker(Worker& worker, const Trial& trial, const ProgramSpec& checker, int output,
                      const fs::path& feedback) {
  const Program& program = trial.tools.get(worker, trial.problem, checker, "checker");
  const fs::path& inbox = worker.fresh_inbox();
  Command command = checker_command(trial, program, checker.convention, inbox,
                                    feedback.empty() ? worker.fresh_scratch() : feedback, inbox / "output");
  if (checker.convention == Convention::testlib) {
    save_contents(output, inbox / "output");
  } else {
    rewind(output);
    command.input = output;
  }
  return read_verdict(trial, program, command, checker.convention, worker.run(command), "checker");
}

}  // namespace

Command checker_command(const Trial& trial, const Program& program, Convention convention, const fs::path& inbox,
                        const fs::path& feedback, const fs::path& testlib_output) {
  save_contents(trial.input, inbox / "input");
  save_contents(trial.answer, inbox / "answer");
  Arguments arguments{inbox / "input", testlib_output, inbox / "answer"};
  if (convention == Convention::kattis) {
    arguments = {inbox / "input", inbox / "answer", feedback / ""};
    arguments.insert(arguments.end(), trial.test.checker_arguments.begin(), trial.test.checker_arguments.end());
  }
  Command command = tool_command(trial.problem, program, arguments, feedback);
  command.readable.push_back(inbox);
  return command;
}

Judgement read_verdict(const Trial& trial, const Program& program, const Command& command, Convention convention,
                       Outcome outcome, std::string_view role) {
  outcome.errors = program.without_folder(outcome.errors);
  const Feedback feedback = convention == Convention::kattis ? read_feedback(command.writable) : Feedback{};
  const std::optional<int> bad_input = trial.problem.workshop.checker_bad_input_exit;
  if (bad_input && outcome.exited_with(*bad_input)) {
    const std::string cause = split_message(feedback.judge_message.value_or(outcome.errors)).first;
    return {{Verdict::JE, "the input is malformed: " + cause, "the test's input is malformed"}, cause, {}, {}, true};
  }
  return convention == Convention::kattis ? read_kattis_verdict(outcome, command.limits, feedback, role)
                                          : read_testlib_verdict(outcome, command.limits, role);
}

Judgement check_output(Worker& worker, const Trial& trial, int output, const fs::path& feedback) {
  if (trial.problem.checkers.empty()) return compare(trial, output);
  Judgement judgement;
  for (const ProgramSpec& checker : trial.problem.checkers) {
    judgement = run_checker(worker, trial, checker, output, feedback);
    if (judgement.verdict != Verdict::AC) break;
  }
  if (judgement.verdict == Verdict::WA && size_of(output).count == 0) judgement.brief = "no output";
  return judgement;
}

}  // namespace gavel
