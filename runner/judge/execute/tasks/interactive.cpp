// The solution talks to the problem's interactor through a pair of pipes. A Kattis interactor gives the verdict itself,
// and what a testlib one writes down goes on to the checkers.

#include <algorithm>

#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/exchange.hpp"
#include "runner/judge/execute/find_convention.hpp"
#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

// How long an interactor gets to fail by itself, once the program has gone and the end of input is held back.
constexpr Seconds kPatience{1};

// The places in the group.
constexpr std::size_t kInteractor = 0;
constexpr std::size_t kSolution = 1;

// How to hold a dialogue that is held again.
struct Terms {
  Seconds thinking{};      // wall time that the program gets besides its own, to wait for the interactor
  bool hold_open = false;  // the interactor never learns that the program has gone
};

struct Dialogue {
  TestRun run;        // its verdict is what the program's own run earns
  CheckResult heard;  // the interactor's
  Outcome interactor;
  Seconds time_limit{};  // the solution's
  fs::path transcript;   // what a testlib interactor wrote for the checker

  bool program_ended_first() const { return run.outcome.ended < interactor.ended; }
};

Dialogue converse(const Executor& executor, const OpenTest& test, const Solution& solution, const fs::path& feedback,
                  Terms terms) {
  ProgramSpec spec = *interactor_of(executor.task);
  spec.convention = convention_of_interactor(executor, test);
  ToolCall call{.role = Role::interactor,
                .program = spec,
                .arguments = test.settings.checker_arguments,
                .folder = feedback.empty() ? executor.box.fresh_scratch() : feedback};
  Dialogue dialogue{.transcript = call.folder / "transcript"};
  pass_test_files(executor.box, test, spec.convention, dialogue.transcript, call);
  ToolRun interactor = set_up_tool(executor, call);
  SolutionRun started(executor, test, solution);
  started.command.limits.wall += terms.thinking;
  interactor.command.limits.wall += started.command.limits.wall;

  const auto hear = [&](const Outcome& outcome) {
    interactor.finish(outcome);
    return read_verdict(call, spec.convention, interactor);
  };
  const auto on_end = [&](std::size_t index, const Outcome& outcome) -> std::optional<Seconds> {
    // After a crash, only a rejection that was already on its way still matters.
    if (index == kSolution) return terms.hold_open || !outcome.exited_with(0) ? std::optional(kPatience) : std::nullopt;
    const CheckResult heard = hear(outcome);
    return heard.verdict != Verdict::AC && !heard.score && !heard.share ? std::optional(Seconds()) : std::nullopt;
  };
  CommandGroup group{.commands = {interactor.command, started.command},
                     .pipes = {{kInteractor, kSolution}, {kSolution, kInteractor}},
                     .held_open = terms.hold_open ? std::optional(kSolution) : std::nullopt,
                     .on_end = on_end};
  Exchange exchange;
  if (executor.records_exchange) {
    group.overhear = [&](const CommandGroup::Link& link, std::string_view bytes) {
      exchange.add(link.from == kSolution ? Exchange::program : Exchange::judge, bytes);
    };
  }
  std::vector<Outcome> outcomes = executor.box.run(std::move(group));
  if (executor.records_exchange) dialogue.run.exchange = exchange.text();
  dialogue.interactor = std::move(outcomes[kInteractor]);
  dialogue.heard = hear(dialogue.interactor);
  dialogue.time_limit = started.limits.time;

  TestRun& run = dialogue.run;
  run.outcome = std::move(outcomes[kSolution]);
  run.limits = started.command.limits;
  run.result = {started.classify(run.outcome)};
  const bool rejected = run.result.verdict != Verdict::AC || dialogue.heard.verdict != Verdict::AC;
  if (rejected) started.rule_out_trouble(run.outcome);
  run.doubtful = (rejected && dialogue.interactor.disturbed) || is_doubtful(run.outcome, started.limits);
  return dialogue;
}

// Holds dialogues on one test, each from the same files in the feedback folder.
class Dialogues {
 public:
  Dialogues(const Executor& executor, const OpenTest& test, const Solution& solution, const fs::path& feedback)
      : executor_(executor), test_(test), solution_(solution), feedback_(feedback) {
    if (!feedback.empty()) copy_files(feedback, before_.emplace().path());
  }

  // The time that the interactor spends thinking is not the program's. It is known only afterwards, so a program that
  // ran out of wall time meanwhile gets another try with that much more. The interactor's own limit ends this.
  Dialogue hold() {
    Dialogue dialogue = converse(executor_, test_, solution_, feedback_, terms_);
    for (Seconds thought{}; kept_waiting(dialogue, thought);) {
      thought = dialogue.interactor.cpu;
      terms_.thinking = std::min(std::max(4 * thought, 3 * terms_.thinking), executor_.tool_time());
      dialogue = again();
    }
    return dialogue;
  }

  // Many interactors crash or hang at an end of input that they do not expect. That is the program's fault if the
  // interactor, kept from seeing that end, simply goes on waiting.
  bool quit_too_early() {
    terms_.hold_open = true;
    const Outcome interactor = again().interactor;
    forget();
    return interactor.stopped_by == Limit::cancelled && interactor.cpu < interactor.wall / 2;
  }

 private:
  // On a busy machine the interactor's CPU time understates the wait, but shows whether it was still at work: it is
  // then more than `thought`, that of the try before.
  bool kept_waiting(const Dialogue& dialogue, Seconds thought) const {
    const Outcome& program = dialogue.run.outcome;
    const Seconds allowed = program.machine_busy ? std::min(terms_.thinking, 1.1 * thought) : terms_.thinking;
    return program.stopped_by == Limit::wall && program.cpu <= dialogue.time_limit && dialogue.program_ended_first() &&
           terms_.thinking < executor_.tool_time() && dialogue.interactor.cpu > allowed + dialogue.time_limit / 4;
  }

  void forget() {
    if (!before_) return;
    empty_folder(feedback_);
    copy_files(before_->path(), feedback_);
  }

  Dialogue again() {
    forget();
    return converse(executor_, test_, solution_, feedback_, terms_);
  }

  const Executor& executor_;
  const OpenTest& test_;
  const Solution& solution_;
  const fs::path& feedback_;
  std::optional<TempFolder> before_;
  Terms terms_;
};

TestRun run_interaction(const Executor& executor, const OpenTest& test, const Solution& solution,
                        const fs::path& feedback) {
  Dialogues dialogues(executor, test, solution, feedback);
  Dialogue dialogue = dialogues.hold();
  TestRun& run = dialogue.run;
  const CheckResult& heard = dialogue.heard;
  const bool partial = heard.score || heard.share;
  const bool overruled = heard.verdict != Verdict::AC && !partial && !dialogue.program_ended_first();
  if (overruled) {
    run.result = heard;
  } else if (run.result.verdict == Verdict::AC) {
    run.result = heard;
    if (heard.verdict == Verdict::JE && !heard.bad_input && dialogues.quit_too_early()) {
      run.result = {{Verdict::WA, "the program ended while the interactor was still waiting for its output"}};
    } else if (heard.verdict == Verdict::AC || partial) {
      run.output = is_file(dialogue.transcript) ? open_file(dialogue.transcript) : sealed_file("");
      if (heard.verdict == Verdict::AC && !executor.task.checking.checkers.empty())
        run.result = check_output(executor, test, run.output.get());
    }
  }
  return std::move(run);
}

CheckResult interact_again(const Executor& executor, const OpenTest& test, const Solution& solution,
                           const TestRun& /*run*/, const fs::path& feedback) {
  return run_interaction(executor, test, solution, feedback).result;
}

}  // namespace

const TaskRunner kInteractiveTask{.phrase = "an interactive",
                                  .group_size = 2,
                                  .is_interactive = true,
                                  .run = run_interaction,
                                  .repeat = interact_again};

}  // namespace gavel
