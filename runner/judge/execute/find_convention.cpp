#include "runner/judge/execute/find_convention.hpp"

#include <algorithm>

#include <unistd.h>
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostProbeTests = 3;
// A checker may read on for ever at the end of a file that it trusts.
constexpr Seconds kTimeForWrongOutput{5};

// Outputs that a checker is unlikely to accept in place of this answer.
std::vector<std::string> corruptions(const std::string& answer) {
  std::vector<std::string> outputs{"?! not an answer\n"};
  const std::string_view text = trim(answer);
  if (text.empty()) return outputs;
  outputs.emplace_back();
  const std::size_t last_start = text.find_last_of(" \t\r\n") + 1;
  if (last_start > 0) outputs.push_back(std::string(text.substr(0, last_start)) + "\n");
  const auto change_token_at = [&](std::size_t start) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
    const std::string_view token = text.substr(start, end - start);
    const std::optional<double> number = parse_number(token);
    const bool is_small = number && std::abs(*number) < 1e15;
    for (const std::string& other : is_small ? Arguments{to_text(*number + 1), to_text(*number - 1)}
                                             : Arguments{"x" + std::string(token.substr(1))}) {
      outputs.push_back(std::string(text.substr(0, start)) + other + std::string(text.substr(end)) + "\n");
    }
  };
  change_token_at(last_start);
  if (last_start > 0) change_token_at(0);
  return outputs;
}

class CheckerProbe {
 public:
  CheckerProbe(const Executor& executor, const ProgramSpec& checker, std::vector<OpenTest> tests)
      : executor_(executor), hasty_(executor), checker_(checker), tests_(std::move(tests)) {
    hasty_.times.tool = std::min(executor.tool_time(), kTimeForWrongOutput);
  }

  Convention find() const {
    // No other kind of checker exits with 42 or 43 when it is handed a folder for an answer.
    const CheckResult as_kattis = on_right_output(tests_.front(), Convention::kattis).result;
    if (as_kattis.verdict != Verdict::JE) return Convention::kattis;
    if (defines_dmoj_check() && !fault_in(Convention::dmoj)) return Convention::dmoj;
    // These two say their verdict in a way that no other does, but others take their files in another order.
    for (const Convention convention : {Convention::lemon, Convention::cms}) {
      if (!fault_in(convention) && position_of_output(convention) != Position::swapped) return convention;
    }
    if (speaks_testlib()) return Convention::testlib;

    const std::optional<std::string> as_testlib = fault_in(Convention::testlib);
    const bool fits_hustoj = !fault_in(Convention::hustoj);
    if (!as_testlib && fits_hustoj) return testlib_or_hustoj();
    if (!as_testlib) return Convention::testlib;
    if (fits_hustoj) return Convention::hustoj;
    if (!fault_in(Convention::qduoj)) return Convention::qduoj;
    fail("cannot tell this checker's convention. Called as a Kattis one, " + as_kattis.message +
         ". Called as a testlib one, " + *as_testlib + ". It fits none of cms, lemon, hustoj, qduoj and dmoj either");
  }

  void require_rejection(Convention convention) const {
    if (accepts_everything(convention))
      fail("called as a " + std::string(to_text(convention)) + " checker, it accepts everything");
  }

  bool works_as_testlib() const { return speaks_testlib() || !fault_in(Convention::testlib); }

 private:
  enum class Position { unknown, as_called, swapped, unclear };

  [[noreturn]] void fail(const std::string& cause) const { throw JudgeError(checker_.path.string() + ": " + cause); }

  CheckerRun on_right_output(const OpenTest& test, Convention convention) const {
    return run_checker(executor_, test, checker_, convention, sealed_copy(test.answer.get()).get());
  }

  Verdict on_wrong_output(const OpenTest& test, Convention convention, int output) const {
    return run_checker(hasty_, test, checker_, convention, output).result.verdict;
  }

  bool defines_dmoj_check() const {
    return std::ranges::any_of(source_of(executor_.task, checker_).files, [](const SourceFile& file) {
      return file.name.ends_with(".py") && contains("\n" + file.content, "\ndef check(");
    });
  }

  // An answer file need not be a right output, but testlib's own words show what the checker is.
  bool speaks_testlib() const {
    const Outcome outcome = on_right_output(tests_.front(), Convention::testlib).outcome;
    const bool at_start = outcome.errors.starts_with("points ") || outcome.errors.starts_with("partially correct");
    return outcome.exited() && (at_start || find_testlib_verdict(outcome));
  }

  bool accepts_everything(Convention convention) const {
    return std::ranges::all_of(tests_, [&](const OpenTest& test) {
      return std::ranges::all_of(corruptions(read_whole(test.answer.get())), [&](const std::string& wrong) {
        return on_wrong_output(test, convention, sealed_file(wrong).get()) == Verdict::AC;
      });
    });
  }

  // Nothing if it accepts the jury's answer, and does not accept some wrong output.
  std::optional<std::string> fault_in(Convention convention) const {
    const CheckResult right = on_right_output(tests_.front(), convention).result;
    if (right.verdict != Verdict::AC && !right.share) return "it does not accept the jury's answer: " + right.message;
    if (accepts_everything(convention)) return "it accepts everything";
    // A checker that says its verdict by its exit code may print a 1 too.
    if (convention != Convention::cms) return std::nullopt;
    const auto rejects = [&](const std::string& wrong) {
      return on_wrong_output(tests_.front(), convention, sealed_file(wrong).get()) == Verdict::WA;
    };
    if (std::ranges::any_of(corruptions(read_whole(tests_.front().answer.get())), rejects)) return std::nullopt;
    return "it gives no wrong output a low score";
  }

  // A checker looks harder at the output than at the jury's answer. So a wrong text that passes in one place, and not
  // in the other, shows which is which. One that asks for "at most the answer" cannot be told from one that asks for
  // "at least" with the files swapped.
  Position position_of_output(Convention convention) const {
    for (const OpenTest& test : tests_) {
      Position known = Position::unknown;
      for (const std::string& wrong : corruptions(read_whole(test.answer.get()))) {
        const OpenTest swapped{test.settings, duplicate(test.input.get()), sealed_file(wrong)};
        const bool as_output = on_wrong_output(test, convention, swapped.answer.get()) == Verdict::AC;
        const bool as_answer = on_wrong_output(swapped, convention, test.answer.get()) == Verdict::AC;
        if (as_output == as_answer) continue;
        const Position seen = as_answer ? Position::as_called : Position::swapped;
        known = known == Position::unknown || known == seen ? seen : Position::unclear;
      }
      if (known != Position::unknown) return known;
    }
    return Position::unknown;
  }

  // Both give their verdict by the exit code, and differ in the order of the files.
  Convention testlib_or_hustoj() const {
    const Position position = position_of_output(Convention::testlib);
    if (position == Position::unclear) {
      fail(
          "this checker may take (input, output, answer) or (input, answer, output), and the two give different "
          "verdicts. Say which with --checker-convention testlib or hustoj");
    }
    return position == Position::swapped ? Convention::hustoj : Convention::testlib;
  }

  const Executor& executor_;
  Executor hasty_;
  const ProgramSpec& checker_;
  std::vector<OpenTest> tests_;
};

struct Hearing {
  Verdict verdict;
  bool has_read;  // any of what the program printed
};

// What the interactor makes of a program that prints this line again and again, whatever it is told.
Hearing hear_repeated(const Executor& executor, const OpenTest& test, Convention convention, const std::string& line) {
  std::string printed;
  for (int count = 0; count < 100; ++count) printed += line;
  const Fd lines = sealed_file(printed);
  ProgramSpec interactor = *interactor_of(executor.task);
  interactor.convention = convention;
  ToolCall call{.role = Role::interactor,
                .program = interactor,
                .arguments = test.settings.checker_arguments,
                .input = lines.get(),
                .folder = executor.box.fresh_scratch(),
                .time = kTimeForWrongOutput};
  pass_test_files(executor.box, test, convention, call.folder / "transcript", call);
  const ToolRun run = run_tool(executor, call);
  return {read_verdict(call, convention, run).verdict, lseek(lines.get(), 0, SEEK_CUR) > 0};
}

Convention find_interactors_convention(const Executor& executor, const OpenTest& test) {
  const Task& task = executor.task;
  const auto fail = [&](const std::string& cause) {
    throw JudgeError(interactor_of(task)->path.string() + ": " + cause);
  };
  // An interactor may crash on a line that it does not expect, so these have the forms that are usual.
  const Arguments lines{"0\n", "1\n", "? 1\n", "! 0\n", "1 1\n", "? 1 1\n", "nonsense\n"};
  for (const std::string& line : lines) {
    if (hear_repeated(executor, test, Convention::kattis, line).verdict == Verdict::JE) continue;
    if (!task.checking.checkers.empty()) fail("this Kattis interactor gives the verdict itself; add --checker none");
    return Convention::kattis;
  }
  std::size_t accepted = 0;
  bool has_read = false;
  for (const std::string& line : lines) {
    const Hearing heard = hear_repeated(executor, test, Convention::testlib, line);
    if (heard.verdict == Verdict::WA && heard.has_read) return Convention::testlib;
    accepted += heard.verdict == Verdict::AC ? 1 : 0;
    has_read |= heard.has_read;
  }
  const std::string rule =
      "It is called with the files input, transcript and answer, and exits with 0 to accept or 1 to reject";
  if (!has_read) fail("this interactor ends before it reads what the program prints. " + rule);
  if (accepted > 1 && task.checking.checkers.empty())
    fail("this interactor accepts wrong programs, and rejects none. " + rule);
  return Convention::testlib;
}

OpenTest second_handle(const OpenTest& test) {
  return {test.settings, duplicate(test.input.get()), duplicate(test.answer.get())};
}

// The first test, and then the smallest of those with other answers' sizes, which are likeliest to be of other kinds.
std::vector<OpenTest> probe_tests(const Task& task, const OpenTest& at_hand) {
  std::vector<OpenTest> tests;
  std::map<std::uintmax_t, const TestCase*> by_size;
  for (const TestCase& test : task.tests) {
    if (!is_made(test)) continue;
    if (tests.empty()) tests.push_back(open_test(test));
    by_size.emplace(fs::file_size(test.answer), &test);
  }
  for (const auto& [size, test] : by_size) {
    if (tests.size() < kMostProbeTests && test != &tests.front().settings) tests.push_back(open_test(*test));
  }
  if (tests.empty()) tests.push_back(second_handle(at_hand));
  return tests;
}

}  // namespace

Convention convention_of(const Executor& executor, const OpenTest& test, const ProgramSpec& checker) {
  if (checker.convention != Convention::either && !checker.convention_is_forced) return checker.convention;
  const auto try_out = [&] {
    const CheckerProbe probe(executor, checker, probe_tests(executor.task, test));
    if (checker.convention == Convention::either) return probe.find();
    probe.require_rejection(checker.convention);
    return checker.convention;
  };
  return again_after_trouble(executor.box, [&] { return executor.tools.conventions.get(checker.path, try_out); });
}

Convention convention_of_interactor(const Executor& executor, const OpenTest& test) {
  const ProgramSpec& interactor = *interactor_of(executor.task);
  if (interactor.convention != Convention::either) return interactor.convention;
  const auto try_out = [&] { return find_interactors_convention(executor, test); };
  return again_after_trouble(executor.box, [&] { return executor.tools.conventions.get(interactor.path, try_out); });
}

bool works_as_testlib(const Executor& executor, const OpenTest& test, const ProgramSpec& checker) {
  return CheckerProbe(executor, checker, probe_tests(executor.task, test)).works_as_testlib();
}

}  // namespace gavel
