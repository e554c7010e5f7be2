#include "runner/execute/test_run.hpp"

#include <fmt/core.h>

#include "runner/base/descriptors.hpp"
#include "runner/execute/interaction.hpp"

namespace gavel {
namespace {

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

}  // namespace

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
