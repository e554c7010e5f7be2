#include "runner/judge/test_run.hpp"

#include <fmt/core.h>

#include "runner/base/descriptors.hpp"
#include "runner/judge/interaction.hpp"

namespace gavel {
namespace {

constexpr double kRounding = 1e-9;

// For a run that has ended well.
CheckResult judge_output(Box& box, const Trial& trial, const SolutionRun& run, const fs::path& feedback, Fd& output) {
  const std::string& name = trial.problem.output_file;
  if (!name.empty()) {
    const fs::path file = run.folder->path() / name;
    if (!is_file(file) || access(file.c_str(), R_OK) != 0) {
      const char* hint = size_of(output.get()).count > 0 ? "; it printed to stdout instead" : "";
      return {{Verdict::WA, "the program did not write " + name + hint}};
    }
    output = open_file(file);
  }
  return check_output(box, trial, output.get(), feedback);
}

TestRun run_batch(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback) {
  SolutionRun run = set_up_run(trial, solution);
  // A copy tells the program nothing about which test it is, or where the answers are.
  const Fd input = trial.problem.input_file.empty() ? sealed_copy(trial.input) : Fd();
  TestRun result{.output = buffer_file(run.allowance.output)};
  run.command.input = input.get();
  run.command.output = result.output.get();
  result.outcome = box.run(run.command);
  result.checked = {run.classify(solution, result.outcome)};
  if (result.checked.verdict == Verdict::AC) result.checked = judge_output(box, trial, run, feedback, result.output);
  if (result.checked.verdict != Verdict::AC) run.rule_out_trouble(result.outcome);
  result.doubtful = is_doubtful(result.outcome, run.allowance);
  if (result.checked.verdict != Verdict::WA) return result;
  const bool out_of_memory = solution.program->reports_out_of_memory(result.outcome.errors);
  if (auto crash = thread_crash(result.outcome, run.allowance, out_of_memory)) result.checked = {std::move(*crash)};
  return result;
}

TestRun run_pass(Box& box, const Trial& trial, const Solution& solution, const fs::path& feedback) {
  return trial.problem.interactor ? run_interaction(box, trial, solution, feedback)
                                  : run_batch(box, trial, solution, feedback);
}

TestRun run_passes(Box& box, Trial trial, const Solution& solution) {
  const TempFolder feedback;
  const fs::path next_file = feedback.path() / "nextpass.in";
  Fd input;
  TestRun result;
  for (int pass = 1;; ++pass) {
    const TestRun before = std::exchange(result, run_pass(box, trial, solution, feedback.path()));
    result.outcome.cpu = std::max(result.outcome.cpu, before.outcome.cpu);
    result.outcome.wall = std::max(result.outcome.wall, before.outcome.wall);
    result.outcome.memory = std::max(result.outcome.memory, before.outcome.memory);
    result.doubtful |= before.doubtful;
    CheckResult& checked = result.checked;
    if (is_file(next_file) && checked.verdict == Verdict::WA) {
      checked = {{Verdict::JE, "the checker rejected the output, and yet asked for another pass"}};
    } else if (is_file(next_file) && checked.verdict == Verdict::AC && pass == trial.problem.passes) {
      checked = {{Verdict::JE, fmt::format("the checker asked for more than {} passes", pass)}};
    }
    if (checked.verdict != Verdict::AC) checked.message = fmt::format("pass {}: {}", pass, checked.message);
    if (checked.verdict != Verdict::AC || !is_file(next_file)) return result;
    input = open_file(next_file);
    trial.input = input.get();
    fs::remove(next_file);
  }
}

// Empty if the scores of an accepting Kattis checker are in order.
std::string score_fault(const TestCase& test, const CheckResult& checked) {
  const bool given = checked.score || checked.share;
  if (test.checker_score == CheckerScore::forbidden) return given ? "a score for a test of a pass-fail group" : "";
  if (checked.score && checked.share) return "both score.txt and score_multiplier.txt";
  if (test.checker_score == CheckerScore::required && !checked.score) return "no score.txt, which this test needs";
  if (checked.share && !(*checked.share >= 0 && *checked.share <= 1)) return "a multiplier that is not from 0 to 1";
  if (checked.score && !std::isfinite(*checked.score)) return "a score that is no number";
  if (checked.score && test.points_are_maximum && (*checked.score < 0 || *checked.score > test.points + kRounding)) {
    return "the score " + to_text(*checked.score) + ", which is not from 0 to " + to_text(test.points);
  }
  return {};
}

}  // namespace

double award_points(const Problem& problem, const TestCase& test, CheckResult& checked) {
  if (checked.verdict == Verdict::WA && (checked.score || checked.share)) {
    // Where a package gives its tests no points of their own, a testlib checker's points are a share of 1.
    if (checked.score && test.checker_score == CheckerScore::percent) checked.share = *checked.score / 100;
    const bool absolute = !checked.share && test.checker_score != CheckerScore::ignored;
    const double share = std::min(checked.share.value_or(checked.score.value_or(0)), 1.0);
    if (absolute && test.points > 0 && *checked.score > test.points + kRounding) {
      checked = {{Verdict::JE,
                  "the checker gave " + to_text(*checked.score) + " points for a test worth " + to_text(test.points)}};
      return 0;
    }
    const double points = absolute ? std::min(*checked.score, test.points) : share * test.points;
    if (absolute ? *checked.score > 0 && points >= test.points - kRounding : share >= 1) checked = {};
    return problem.scored ? points : 0;
  }
  if (checked.verdict != Verdict::AC) return test.reject_points;
  if (test.checker_score == CheckerScore::ignored) return test.points;
  if (const std::string fault = score_fault(test, checked); !fault.empty()) {
    checked = {{Verdict::JE, "the checker wrote " + fault}};
    return 0;
  }
  return checked.score.value_or(checked.share.value_or(1) * test.points);
}

TestRun run_test(Box& box, const Trial& trial, const Solution& solution) {
  TestRun result = trial.problem.passes > 1 ? run_passes(box, trial, solution) : run_pass(box, trial, solution, {});
  result.score = award_points(trial.problem, trial.test, result.checked);
  const Language* language = solution.program->language;
  if (result.checked.verdict == Verdict::RTE && language != nullptr && language->run.size() > 1) {
    // The interpreter or virtual machine may be what failed.
    trial.tools.builder().require_working(box, *language);
  }
  return result;
}

}  // namespace gavel
