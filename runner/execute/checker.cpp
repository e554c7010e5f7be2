#include "runner/execute/checker.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/rules/compare.hpp"

namespace gavel {
namespace {

CheckResult compare(const Trial& trial, int output) {
  const auto difference = compare_output(output, trial.answer, parse_comparison(trial.test.checker_arguments));
  if (!difference) return {};
  const std::string public_message = size_of(output).count == 0 ? "no output"
                                                                : "the output differs from the answer on line " +
                                                                      std::to_string(difference->output_line);
  return {{Verdict::WA, difference->message, public_message}};
}

struct Call {
  Outcome outcome;
  CheckResult checked;
};

Call call_checker(Box& box, const Trial& trial, const ProgramSpec& checker, Convention convention, int output,
                  const fs::path& feedback) {
  const Program& program = trial.tools.get(box, trial.problem, checker, "checker");
  const fs::path& inbox = box.fresh_inbox();
  Command command = checker_command(trial, program, convention, inbox,
                                    feedback.empty() ? box.fresh_scratch() : feedback, inbox / "output");
  if (convention == Convention::testlib) {
    save_contents(output, inbox / "output");
  } else {
    rewind(output);
    command.input = output;
  }
  const Outcome outcome = box.run(command);
  return {outcome, read_verdict(trial, program, command, convention, outcome, "checker")};
}

// No testlib checker exits with 42 or 43 when it is handed a folder for an answer.
Convention try_out(Box& box, const Trial& trial, const ProgramSpec& checker) {
  const Fd answer = sealed_copy(trial.answer);
  const Call call = call_checker(box, trial, checker, Convention::kattis, answer.get(), {});
  if (call.checked.verdict != Verdict::JE) return Convention::kattis;
  const std::optional<std::string> fault = testlib_fault(box, trial, checker);
  if (!fault) return Convention::testlib;
  throw JudgeError(checker.path.string() + ": cannot tell this checker's convention. Called as a Kattis one, " +
                   call.checked.message + ". Called as a testlib one, " + *fault + ". --checker-convention forces one");
}

}  // namespace

std::optional<std::string> testlib_fault(Box& box, const Trial& trial, const ProgramSpec& checker) {
  const auto judge = [&](int output) { return call_checker(box, trial, checker, Convention::testlib, output, {}); };
  const Call right = judge(trial.answer);
  // An answer file need not be a right output, but testlib's own words show what the checker is.
  for (const char* words : {"ok", "wrong answer", "wrong output format", "points ", "partially correct", "FAIL"}) {
    if (right.outcome.errors.starts_with(words) && right.outcome.exited()) return std::nullopt;
  }
  if (right.checked.verdict != Verdict::AC) return "it does not accept the jury's answer: " + right.checked.message;
  // A checker of some third convention may print its verdict and always exit with 0.
  for (const char* wrong : {"", "?! not an answer\n"}) {
    if (judge(sealed_file(wrong).get()).checked.verdict != Verdict::AC) return std::nullopt;
  }
  return "it accepts everything";
}

Convention convention_of(Box& box, const Trial& trial, const ProgramSpec& checker) {
  if (checker.convention != Convention::either) return checker.convention;
  return trial.tools.conventions.get(checker.path, [&] {
    if (trial.problem.tests.empty()) return try_out(box, trial, checker);
    const TestCase& test = trial.problem.tests.front();
    const Fd input = open_file(test.input);
    const Fd answer = open_file(test.answer);
    return try_out(box, {trial.tools, trial.problem, test, input.get(), answer.get()}, checker);
  });
}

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

CheckResult read_verdict(const Trial& trial, const Program& program, const Command& command, Convention convention,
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

CheckResult check_output(Box& box, const Trial& trial, int output, const fs::path& feedback) {
  if (trial.problem.checkers.empty()) return compare(trial, output);
  CheckResult checked;
  for (const ProgramSpec& checker : trial.problem.checkers) {
    const Convention convention = convention_of(box, trial, checker);
    const std::optional<double> score = checked.score;
    checked = call_checker(box, trial, checker, convention, output, feedback).checked;
    if (checked.verdict != Verdict::AC) break;
    if (!checked.score) checked.score = score;
  }
  if (checked.verdict == Verdict::WA && size_of(output).count == 0) checked.public_message = "no output";
  return checked;
}

}  // namespace gavel
