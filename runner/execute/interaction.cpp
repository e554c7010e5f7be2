#include "runner/execute/interaction.hpp"

#include "runner/base/descriptors.hpp"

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
  fs::path transcript;  // what a testlib interactor wrote for the checker

  bool program_ended_first() const { return run.outcome.ended < interactor.ended; }
};

Dialogue converse(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback, Terms terms) {
  const ProgramSpec& spec = *trial.problem.interactor;
  const Program& program = trial.tools.get(box, trial.problem, spec, "interactor");
  const fs::path folder = feedback.empty() ? box.fresh_scratch() : feedback;
  Dialogue dialogue{.transcript = folder / "transcript"};
  SolutionRun run = set_up_run(trial, solution);
  Command command = checker_command(trial, program, spec.convention, box.fresh_inbox(), folder, dialogue.transcript);
  run.command.limits.wall += terms.thinking;
  command.limits.wall += run.command.limits.wall;

  const auto hear = [&](const Outcome& outcome) {
    return read_verdict(trial, program, command, spec.convention, outcome, "interactor");
  };
  const auto on_end = [&](std::size_t index, const Outcome& outcome) -> std::optional<Seconds> {
    // After a crash, only a rejection that was already on its way still matters.
    if (index == kSolution) return terms.hold_open || !outcome.exited_with(0) ? std::optional(kPatience) : std::nullopt;
    const CheckResult heard = hear(outcome);
    return heard.verdict != Verdict::AC && !heard.score && !heard.share ? std::optional(Seconds()) : std::nullopt;
  };
  std::vector<Outcome> outcomes =
      box.run(CommandGroup{.commands = {command, run.command},
                           .pipes = {{kInteractor, kSolution}, {kSolution, kInteractor}},
                           .held_open = terms.hold_open ? std::optional(kSolution) : std::nullopt,
                           .on_end = on_end});
  dialogue.interactor = std::move(outcomes[kInteractor]);
  dialogue.heard = hear(dialogue.interactor);
  dialogue.run.outcome = std::move(outcomes[kSolution]);
  Outcome& outcome = dialogue.run.outcome;
  dialogue.run.checked = {run.classify(solution, outcome)};
  const bool rejected = dialogue.run.checked.verdict != Verdict::AC || dialogue.heard.verdict != Verdict::AC;
  if (rejected) run.rule_out_trouble(outcome);
  dialogue.run.doubtful = (rejected && dialogue.interactor.disturbed) || is_doubtful(outcome, run.allowance);
  return dialogue;
}

// Holds dialogues on one test, each from the same files in the feedback folder.
class Dialogues {
 public:
  Dialogues(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback)
      : worker_(box), trial_(trial), solution_(solution), feedback_(feedback) {
    if (!feedback.empty()) copy_files(feedback, before_.emplace().path());
  }

  // The time that the interactor spends thinking is not the program's. It is known only afterwards, so a program that
  // ran out of wall time meanwhile gets another try with that much more. The interactor's own limit ends this.
  Dialogue hold() {
    Dialogue dialogue = converse(worker_, trial_, solution_, feedback_, terms_);
    for (Seconds thought{}; kept_waiting(dialogue, thought);) {
      thought = dialogue.interactor.cpu;
      terms_.thinking = std::min(std::max(4 * thought, 3 * terms_.thinking), trial_.problem.limits.tool_time);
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
    const Limits& limits = trial_.problem.limits;
    const Seconds allowed = program.machine_busy ? std::min(terms_.thinking, 1.1 * thought) : terms_.thinking;
    return program.stopped_by == Limit::wall && program.cpu <= *limits.time && dialogue.program_ended_first() &&
           terms_.thinking < limits.tool_time && dialogue.interactor.cpu > allowed + *limits.time / 4;
  }

  void forget() {
    if (!before_) return;
    empty_folder(feedback_);
    copy_files(before_->path(), feedback_);
  }

  Dialogue again() {
    forget();
    return converse(worker_, trial_, solution_, feedback_, terms_);
  }

  Box& worker_;
  const Trial& trial_;
  const Solution& solution_;
  const fs::path& feedback_;
  std::optional<TempFolder> before_;
  Terms terms_;
};

}  // namespace

TestRun run_interaction(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback) {
  Dialogues dialogues(box, trial, solution, feedback);
  Dialogue dialogue = dialogues.hold();
  TestRun& run = dialogue.run;
  const CheckResult& heard = dialogue.heard;
  const bool partial = heard.score || heard.share;
  const bool overruled = heard.verdict != Verdict::AC && !partial && !dialogue.program_ended_first();
  if (overruled) {
    run.checked = heard;
  } else if (run.checked.verdict == Verdict::AC) {
    run.checked = heard;
    if (heard.verdict == Verdict::JE && !heard.bad_input && dialogues.quit_too_early()) {
      run.checked = {{Verdict::WA, "the program ended while the interactor was still waiting for its output"}};
    } else if (heard.verdict == Verdict::AC) {
      run.output = is_file(dialogue.transcript) ? open_file(dialogue.transcript) : sealed_file("");
      if (!trial.problem.checkers.empty()) run.checked = check_output(box, trial, run.output.get());
    }
  }
  return std::move(run);
}

}  // namespace gavel
