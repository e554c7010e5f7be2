#include "runner/execute/checker.hpp"

#include <algorithm>

#include "runner/rules/compare.hpp"
#include "runner/rules/points.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

CheckResult compare(const OpenTest& test, int output) {
  const auto difference = compare_output(output, test.answer.get(), parse_comparison(test.settings.checker_arguments));
  if (!difference) return {};
  return {{Verdict::WA, difference->message,
           "the output differs from the answer on line " + std::to_string(difference->output_line)}};
}

struct CheckerRun {
  Outcome outcome;
  CheckResult result;
};

CheckerRun run_checker(const Executor& executor, const OpenTest& test, const ProgramSpec& checker,
                       Convention convention, int output, const fs::path& feedback = {}) {
  // A second run must not find the files of the first.
  return again_after_trouble(executor.box, [&]() -> CheckerRun {
    ToolCall call{
        .role = Role::checker, .program = checker, .arguments = test.settings.checker_arguments, .folder = feedback};
    pass_test_files(executor.box, test, convention, "output", call);
    if (convention == Convention::testlib) {
      save_contents(output, call.arguments[1]);
    } else {
      call.input = output;
    }
    const ToolRun run = run_tool(executor, call);
    return {run.outcome, read_verdict(call, convention, run)};
  });
}

// No testlib checker exits with 42 or 43 when it is handed a folder for an answer.
Convention find_convention(const Executor& executor, const OpenTest& test, const ProgramSpec& checker) {
  const Fd answer = sealed_copy(test.answer.get());
  const CheckResult as_kattis = run_checker(executor, test, checker, Convention::kattis, answer.get()).result;
  if (as_kattis.verdict != Verdict::JE) return Convention::kattis;
  const std::optional<std::string> fault = testlib_fault(executor, test, checker);
  if (!fault) return Convention::testlib;
  throw JudgeError(checker.path.string() + ": cannot tell this checker's convention. Called as a Kattis one, " +
                   as_kattis.message + ". Called as a testlib one, " + *fault + ". --checker-convention forces one");
}

CheckResult ask_checkers(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  CheckResult result;
  for (const ProgramSpec& checker : executor.problem.checkers) {
    const std::optional<double> score = result.score;
    result = run_checker(executor, test, checker, convention_of(executor, test, checker), output, feedback).result;
    if (result.verdict != Verdict::AC) break;
    if (!result.score) result.score = score;
  }
  return result;
}

}  // namespace

std::optional<std::string> testlib_fault(const Executor& executor, const OpenTest& test, const ProgramSpec& checker) {
  const auto judge = [&](int output) { return run_checker(executor, test, checker, Convention::testlib, output); };
  const CheckerRun right = judge(test.answer.get());
  // An answer file need not be a right output, but testlib's own words show what the checker is.
  for (const char* words : {"ok", "wrong answer", "wrong output format", "points ", "partially correct", "FAIL"}) {
    if (right.outcome.errors.starts_with(words) && right.outcome.exited()) return std::nullopt;
  }
  if (right.result.verdict != Verdict::AC) return "it does not accept the jury's answer: " + right.result.message;
  // A checker of some third convention may print its verdict and always exit with 0.
  for (const char* wrong : {"", "?! not an answer\n"}) {
    if (judge(sealed_file(wrong).get()).result.verdict != Verdict::AC) return std::nullopt;
  }
  return "it accepts everything";
}

Convention convention_of(const Executor& executor, const OpenTest& test, const ProgramSpec& checker) {
  if (checker.convention != Convention::either) return checker.convention;
  return again_after_trouble(executor.box, [&] {
    return executor.tools.conventions.get(checker.path, [&] {
      const auto first = std::ranges::find_if(executor.problem.tests, is_made);
      if (first == executor.problem.tests.end()) return find_convention(executor, test, checker);
      return find_convention(executor, open_test(*first), checker);
    });
  });
}

void pass_test_files(Box& box, const OpenTest& test, Convention convention, const fs::path& testlib_output,
                     ToolCall& call) {
  const fs::path& inbox = box.fresh_inbox();
  save_contents(test.input.get(), inbox / "input");
  if (test.answer) {
    save_contents(test.answer.get(), inbox / "answer");
  } else {
    create_file(inbox / "answer");
  }
  if (call.folder.empty()) call.folder = box.fresh_scratch();
  if (convention == Convention::kattis) {
    call.arguments.insert(call.arguments.begin(), {inbox / "input", inbox / "answer", call.folder / ""});
  } else {
    call.arguments = {inbox / "input", inbox / testlib_output, inbox / "answer"};
  }
  call.readable.push_back(inbox);
  call.keep_output = false;
}

CheckResult read_verdict(const ToolCall& call, Convention convention, const ToolRun& run) {
  const Outcome& outcome = run.outcome;
  const Feedback feedback = convention == Convention::kattis ? read_feedback(call.folder) : Feedback{};
  if (call.program.bad_input_exit && outcome.exited_with(*call.program.bad_input_exit)) {
    const std::string cause = split_message(feedback.judge_message.value_or(outcome.errors)).first;
    return {{Verdict::JE, "the input is malformed: " + cause, "the test's input is malformed"}, cause, {}, {}, true};
  }
  const std::string_view role = to_text(call.role);
  return convention == Convention::kattis ? read_kattis_verdict(outcome, run.command.limits, feedback, role)
                                          : read_testlib_verdict(outcome, run.command.limits, role);
}

CheckResult check_output(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  if (!test.answer) return {};
  CheckResult result =
      executor.problem.checkers.empty() ? compare(test, output) : ask_checkers(executor, test, output, feedback);
  result.no_output = result.verdict == Verdict::WA && size_of(output).count == 0;
  if (result.no_output) result.public_message = "no output";
  return result;
}

CheckResult right_or_wrong(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  CheckResult result = check_output(executor, test, output, feedback);
  if (result.verdict == Verdict::WA) award_points(executor.problem, test.settings, result);
  return result;
}

}  // namespace gavel
