#include "runner/judge/interaction.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/interrupt.hpp"

namespace gavel {
namespace {

// How long an interactor gets to fail by itself, once the program has gone and the end of input is held back.
constexpr int kPatienceMilliseconds = 1000;

struct Dialogue {
  TestRun run;      // its judgement is what the program's own run earns
  Judgement heard;  // the interactor's
  Outcome interactor;
  fs::path transcript;  // what a testlib interactor wrote for the checker

  bool program_ended_first() const { return run.outcome.ended < interactor.ended; }
};

// Each helper keeps its program's pipes open until it has noted the time of its end. So if one program ends because
// the other did, the times always show that order.
// With `hold_open`, the interactor never learns that the program has gone.
Dialogue converse(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback,
                  bool hold_open) {
  const ProgramSpec& spec = *trial.problem.interactor;
  const Program& program = trial.tools.get(worker, trial.problem, spec, "interactor");
  Worker& partner = worker.partner();
  const fs::path folder = feedback.empty() ? partner.fresh_scratch() : feedback;
  Dialogue dialogue{.transcript = folder / "transcript"};
  EntrantRun run = set_up_run(trial, entrant);
  Command command =
      checker_command(trial, program, spec.convention, partner.fresh_inbox(), folder, dialogue.transcript);
  command.limits.wall += run.command.limits.wall;

  Pipe to_program = make_pipe();
  Pipe to_interactor = make_pipe();
  run.command.input = to_program.read.get();
  run.command.output = to_interactor.write.get();
  command.input = to_interactor.read.get();
  command.output = to_program.write.get();
  run.command.piped = command.piped = true;
  // The time that the interactor spends thinking is not the program's.
  run.command.limits.wall += run.allowance.time;
  partner.start(command);
  worker.start(run.command);
  to_program.write.close();
  to_interactor.read.close();
  if (!hold_open) {
    to_program.read.close();
    to_interactor.write.close();
  }

  const auto hear = [&] {
    dialogue.interactor = partner.finish();
    dialogue.heard = read_verdict(trial, program, command, spec.convention, dialogue.interactor, "interactor");
  };
  if (wait_readable_either(partner.socket(), worker.socket()) == partner.socket()) {
    hear();
    if (dialogue.heard.verdict != Verdict::AC && !dialogue.heard.score && !dialogue.heard.share) worker.cancel();
    dialogue.run.outcome = worker.finish();
  } else {
    dialogue.run.outcome = worker.finish();
    // After a crash, only a rejection that was already on its way still matters.
    const bool hurry = hold_open || !dialogue.run.outcome.exited_with(0);
    if (hurry && !wait_readable(partner.socket(), kPatienceMilliseconds)) partner.cancel();
    hear();
  }
  dialogue.run.doubtful = is_doubtful(dialogue.run.outcome, run.allowance);
  dialogue.run.judgement = {run.classify(entrant, dialogue.run.outcome)};
  return dialogue;
}

// Many interactors crash or hang at an end of input that they do not expect. That is the program's fault if the
// interactor, kept from seeing that end, simply goes on waiting.
bool quit_too_early(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback) {
  const Outcome interactor = converse(worker, trial, entrant, feedback, true).interactor;
  return interactor.stopped_by == Limit::cancelled && interactor.cpu < interactor.wall / 2;
}

}  // namespace

TestRun run_interaction(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback) {
  Dialogue dialogue = converse(worker, trial, entrant, feedback, false);
  TestRun& run = dialogue.run;
  const Judgement& heard = dialogue.heard;
  const bool partial = heard.score || heard.share;
  const bool overruled = heard.verdict != Verdict::AC && !partial && !dialogue.program_ended_first();
  // A program cannot be blamed for waiting on an interactor that was computing all along.
  const bool kept_waiting = run.outcome.stopped_by == Limit::wall && dialogue.interactor.cpu > run.outcome.wall / 2;
  if (kept_waiting) {
    run.judgement = {{Verdict::JE, "the interactor is too slow: the program spent its wall time waiting for it"}};
  } else if (overruled) {
    run.judgement = heard;
  } else if (run.judgement.verdict == Verdict::AC) {
    run.judgement = heard;
    if (heard.verdict == Verdict::JE && !heard.bad_input && quit_too_early(worker, trial, entrant, feedback)) {
      run.judgement = {{Verdict::WA, "the program ended while the interactor was still waiting for its output"}};
    } else if (heard.verdict == Verdict::AC && !trial.problem.checkers.empty()) {
      const Fd transcript = is_file(dialogue.transcript) ? open_file(dialogue.transcript) : sealed_file("");
      run.judgement = check_output(worker, trial, transcript.get());
    }
  }
  return std::move(run);
}

}  // namespace gavel
