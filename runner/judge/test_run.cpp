#include "runner/judge/test_run.hpp"

#include <fmt/core.h>

#include "runner/base/descriptors.hpp"
#include "runner/judge/interaction.hpp"

namespace gavel {
namespace {

constexpr double kRounding = 1e-9;

// For a run that has ended well.
Judgement judge_output(Worker& worker, const Trial& trial, const EntrantRun& run, const fs::path& feedback,
                       Fd& output) {
  const std::string& name = trial.problem.output_file;
  if (!name.empty()) {
    const fs::path file = run.folder->path() / name;
    if (!is_file(file) || access(file.c_str(), R_OK) != 0) {
      const char* hint = size_of(output.get()).count > 0 ? "; it printed to stdout instead" : "";
      return {{Verdict::WA, "the program did not write " + name + hint}};
    }
    output = open_file(file);
  }
  return check_output(worker, trial, output.get(), feedback);
}

TestRun run_batch(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback) {
  EntrantRun run = set_up_run(trial, entrant);
  // A copy tells the program nothing about which test it is, or where the answers are.
  const Fd input = trial.problem.input_file.empty() ? sealed_copy(trial.input) : Fd();
  TestRun result{.output = buffer_file(run.allowance.output)};
  run.command.input = input.get();
  run.command.output = result.output.get();
  result.outcome = worker.run(run.command);
  result.judgement = {run.classify(entrant, result.outcome)};
  if (result.judgement.verdict == Verdict::AC)
    result.judgement = judge_output(worker, trial, run, feedback, result.output);
  if (result.judgement.verdict != Verdict::AC) run.rule_out_trouble(result.outcome);
  result.doubtful = is_doubtful(result.outcome, run.allowance);
  if (result.judgement.verdict != Verdict::WA) return result;
  const bool out_of_memory = entrant.program->reports_out_of_memory(result.outcome.errors);
  if (auto crash = thread_crash(result.outcome, run.allowance, out_of_memory)) result.judgement = {std::move(*crash)};
  return result;
}

TestRun run_pass(Worker& worker, const Trial& trial, const Entrant& entrant, const fs::path& feedback) {
  return trial.problem.interactor ? run_interaction(worker, trial, entrant, feedback)
                                  : run_batch(worker, trial, entrant, feedback);
}

TestRun run_passes(Worker& worker, Trial trial, const Entrant& entrant) {
  const TempFolder feedback;
  const fs::path next_file = feedback.path() / "nextpass.in";
  Fd input;
  TestRun result;
  for (int pass = 1;; ++pass) {
    const TestRun before = std::exchange(result, run_pass(worker, trial, entrant, feedback.path()));
    result.outcome.cpu = std::max(result.outcome.cpu, before.outcome.cpu);
    result.outcome.wall = std::max(result.outcome.wall, before.outcome.wall);
    result.outcome.memory = std::max(result.outcome.memory, before.outcome.memory);
    result.doubtful |= before.doubtful;
    Judgement& judgement = result.judgement;
    if (is_file(next_file) && judgement.verdict == Verdict::WA) {
      judgement = {{Verdict::JE, "the checker rejected the output, and yet asked for another pass"}};
    } else if (is_file(next_file) && judgement.verdict == Verdict::AC && pass == trial.problem.passes) {
      judgement = {{Verdict::JE, fmt::format("the checker asked for more than {} passes", pass)}};
    }
    if (judgement.verdict != Verdict::AC) judgement.message = fmt::format("pass {}: {}", pass, judgement.message);
    if (judgement.verdict != Verdict::AC || !is_file(next_file)) return result;
    input = open_file(next_file);
    trial.input = input.get();
    fs::remove(next_file);
  }
}

// Empty if the scores of an accepting Kattis checker are in order.
std::string score_fault(const TestCase& test, const Judgement& judgement) {
  const bool given = judgement.score || judgement.share;
  if (test.checker_score == CheckerScore::forbidden) return given ? "a score for a test of a pass-fail group" : "";
  if (judgement.score && judgement.share) return "both score.txt and score_multiplier.txt";
  if (test.checker_score == CheckerScore::required && !judgement.score) return "no score.txt, which this test needs";
  if (judgement.share && !(*judgement.share >= 0 && *judgement.share <= 1))
    return "a multiplier that is not from 0 to 1";
  if (judgement.score && !std::isfinite(*judgement.score)) return "a score that is no number";
  if (judgement.score && test.points_are_maximum &&
      (*judgement.score < 0 || *judgement.score > test.points + kRounding)) {
    return "the score " + to_text(*judgement.score) + ", which is not from 0 to " + to_text(test.points);
  }
  return {};
}

}  // namespace

double award_points(const Problem& problem, const TestCase& test, Judgement& judgement) {
  if (judgement.verdict == Verdict::WA && (judgement.score || judgement.share)) {
    // Where a package gives its tests no points of their own, a testlib checker's points are a share of 1.
    if (judgement.score && test.checker_score == CheckerScore::percent) judgement.share = *judgement.score / 100;
    const bool absolute = !judgement.share && test.checker_score != CheckerScore::ignored;
    const double share = std::min(judgement.share.value_or(judgement.score.value_or(0)), 1.0);
    if (absolute && test.points > 0 && *judgement.score > test.points + kRounding) {
      judgement = {{Verdict::JE, "the checker gave " + to_text(*judgement.score) + " points for a test worth " +
                                     to_text(test.points)}};
      return 0;
    }
    const double points = absolute ? std::min(*judgement.score, test.points) : share * test.points;
    if (absolute ? *judgement.score > 0 && points >= test.points - kRounding : share >= 1) judgement = {};
    return problem.scored ? points : 0;
  }
  if (judgement.verdict != Verdict::AC) return test.reject_points;
  if (test.checker_score == CheckerScore::ignored) return test.points;
  if (const std::string fault = score_fault(test, judgement); !fault.empty()) {
    judgement = {{Verdict::JE, "the checker wrote " + fault}};
    return 0;
  }
  return judgement.score.value_or(judgement.share.value_or(1) * test.points);
}

TestRun run_test(Worker& worker, const Trial& trial, const Entrant& entrant) {
  TestRun result = trial.problem.passes > 1 ? run_passes(worker, trial, entrant) : run_pass(worker, trial, entrant, {});
  result.score = award_points(trial.problem, trial.test, result.judgement);
  const Language* language = entrant.program->language;
  if (result.judgement.verdict == Verdict::RTE && language != nullptr && language->run.size() > 1) {
    // The interpreter or virtual machine may be what failed.
    trial.tools.builder().require_working(worker, *language);
  }
  return result;
}

}  // namespace gavel
