#include "runner/judge/execute/checker.hpp"

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/judge/execute/find_convention.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/model/auto_comparison.hpp"
#include "runner/model/rules/compare.hpp"
#include "runner/model/rules/points.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

bool has_byte_order_mark(int file) { return read_start(file, Bytes{kByteOrderMark.size()}) == kByteOrderMark; }

CheckResult compare(const Task& task, const OpenTest& test, int output) {
  const Comparison comparison = comparison_for(test.settings.checker_arguments, test.answer.get());
  std::optional<Difference> difference = compare_output(output, test.answer.get(), comparison);
  if (!task.checking.forgives_byte_order_mark && has_byte_order_mark(output) && !has_byte_order_mark(test.answer.get()))
    difference = {"line 1: the output starts with a byte-order mark, which counts in this problem"};
  if (!difference) return {};
  // gavel's own conversion of the answer must not fail an output that is the very file.
  const fs::path& saved = test.settings.saved_answer;
  if (!saved.empty() && sha256_of(open_file(saved).get()) == sha256_of(output)) return {};
  return {{Verdict::WA, difference->message,
           "the output differs from the answer on line " + std::to_string(difference->output_line)}};
}

bool takes_answer_first(Convention convention) {
  return convention == Convention::hustoj || convention == Convention::cms || convention == Convention::dmoj;
}

// What a checker that is told the test's worth is told.
double points_at_stake(const Task& task, const TestCase& test, Convention convention) {
  if (convention == Convention::dmoj && test.checker_score != CheckerScore::ignored) return test.points;
  const bool usable = task.scoring.is_scored && test.points >= 1 && test.points == std::floor(test.points);
  return usable ? test.points : 100;
}

// With no scale from the problem, what the checker gives the jury's answer is full marks, if an empty output gets less.
void learn_scale(const Executor& executor, const OpenTest& test, const ProgramSpec& checker, CheckResult& result) {
  const Task& task = executor.task;
  if (result.verdict != Verdict::WA || !result.score || *result.score == 0) return;
  if (!task.checking.learns_full_points || task.checking.full_points ||
      test.settings.checker_score != CheckerScore::ignored)
    return;
  const std::string key =
      Fingerprint().add({checker.path, sha256_of(test.input.get()), sha256_of(test.answer.get())}).finish();
  const auto points_for = [&](const char* what, int output) {
    const auto ask = [&] {
      return run_checker(executor, test, checker, Convention::testlib, output).result.score.value_or(0);
    };
    return again_after_trouble(executor.box, [&] { return executor.tools.known_points.get(key + what, ask); });
  };
  const double full = points_for("answer", test.answer.get());
  if (full > 1 && (*result.score < full || points_for("nothing", sealed_file("").get()) < full))
    result.share = *result.score / full;
  // An output may be better than the jury's, and then its points are no percentage.
  if (full > 0 && full <= 1 && *result.score > 1) result.share = 1;
}

// A checker that was built on a guess at its encoding may hold other words than its author wrote.
void rule_out_misread_checker(const ProgramSpec& checker, int output, const Languages& languages) {
  ForeignText printed;
  printed.add("the output", read_start(output, kib(64)));
  if (printed.characters.empty() || !checker.binary.empty()) return;
  printed.uncertain_files.clear();
  ForeignText own;
  own.add_code(read_source_files(checker.path), languages);
  if (const auto doubt = possible_misreading(printed, own)) throw JudgeError(*doubt + "; save it as UTF-8");
}

CheckResult ask_checkers(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  CheckResult result;
  for (const ProgramSpec& checker : executor.task.checking.checkers) {
    const std::optional<double> score = result.score;
    const Convention convention = convention_of(executor, test, checker);
    result = run_checker(executor, test, checker, convention, output, feedback).result;
    if (convention == Convention::testlib) learn_scale(executor, test, checker, result);
    if (result.verdict == Verdict::WA) rule_out_misread_checker(checker, output, executor.tools.builder().languages());
    if (result.verdict != Verdict::AC) break;
    if (!result.score) result.score = score;
  }
  return result;
}

}  // namespace

CheckerRun run_checker(const Executor& executor, const OpenTest& test, const ProgramSpec& checker,
                       Convention convention, int output, const fs::path& feedback) {
  ProgramSpec program = checker;
  program.convention = convention;
  const double full = points_at_stake(executor.task, test.settings, convention);
  // A second run must not find the files of the first.
  return again_after_trouble(executor.box, [&]() -> CheckerRun {
    ToolCall call{
        .role = Role::checker, .program = program, .arguments = test.settings.checker_arguments, .folder = feedback};
    const fs::path output_file = pass_test_files(executor.box, test, convention, "output", call);
    if (convention == Convention::kattis && feedback.empty() && executor.give_checker_files) {
      executor.give_checker_files(call.folder);
      // That is also the feedback folder, where no file of the solution may pass for the checker's.
      for (const char* name : {"score.txt", "score_multiplier.txt", "judgemessage.txt", "teammessage.txt"})
        fs::remove_all(call.folder / name);
    }
    if (convention == Convention::kattis) {
      call.input = output;
    } else {
      save_contents(output, output_file);
    }
    if (convention == Convention::qduoj) call.input = test.input.get();
    if (convention == Convention::lemon) {
      call.arguments.insert(call.arguments.end(), {to_text(full), call.folder / "score", call.folder / "message"});
    }
    if (convention == Convention::dmoj) {
      call.arguments.push_back(to_text(full));
      std::ranges::copy(test.settings.checker_arguments, std::back_inserter(call.arguments));
    }
    const ToolRun run = run_tool(executor, call);
    if (convention != Convention::lemon) return {run.outcome, read_verdict(call, convention, run)};
    return {run.outcome, read_lemon_verdict(run.outcome, run.command.limits, read_checker_file(call.folder / "score"),
                                            read_checker_file(call.folder / "message").value_or(""), full)};
  });
}

fs::path pass_test_files(Box& box, const OpenTest& test, Convention convention, const fs::path& output,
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
    call.arguments = {inbox / "input", inbox / output, inbox / "answer"};
    if (convention == Convention::qduoj) call.arguments.pop_back();
    if (takes_answer_first(convention)) std::swap(call.arguments[1], call.arguments[2]);
  }
  call.readable.push_back(inbox);
  call.keep_output = takes_answer_first(convention) || convention == Convention::qduoj;
  return inbox / output;
}

CheckResult read_verdict(const ToolCall& call, Convention convention, const ToolRun& run) {
  const Outcome& outcome = run.outcome;
  const Feedback feedback = convention == Convention::kattis ? read_feedback(call.folder) : Feedback{};
  if (call.program.bad_input_exit && outcome.exited_with(*call.program.bad_input_exit)) {
    const std::string cause = split_message(feedback.judge_message.value_or(outcome.errors)).first;
    return {{Verdict::JE, "the input is malformed: " + cause, "the test's input is malformed"}, cause, {}, {}, true};
  }
  const std::string_view role = to_text(call.role);
  const RunLimits& limits = run.command.limits;
  if (convention == Convention::kattis) return read_kattis_verdict(outcome, limits, feedback, role);
  if (convention == Convention::testlib) return read_testlib_verdict(outcome, limits, role);
  const std::string_view output = std::string_view(run.output).substr(0, kib(64).count);
  if (convention == Convention::cms || convention == Convention::dmoj) return read_cms_verdict(outcome, limits, output);
  return read_exit_code_verdict(outcome, limits, output, convention);
}

CheckResult check_output(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  if (!test.answer) return {};
  CheckResult result = executor.task.checking.checkers.empty() ? compare(executor.task, test, output)
                                                               : ask_checkers(executor, test, output, feedback);
  result.no_output = result.verdict == Verdict::WA && size_of(output).count == 0;
  if (result.no_output && !result.has_team_message) result.public_message = "no output";
  return result;
}

CheckResult right_or_wrong(const Executor& executor, const OpenTest& test, int output, const fs::path& feedback) {
  CheckResult result = check_output(executor, test, output, feedback);
  if (result.verdict == Verdict::WA) award_points(executor.task, test.settings, result);
  return result;
}

}  // namespace gavel
