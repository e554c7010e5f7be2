#include "runner/judge/grading/job.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/evidence/gather.hpp"
#include "runner/judge/execute/grader.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/model/rules/losses.hpp"
#include "runner/model/unanswered.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestLog = 16 << 10;
constexpr std::size_t kLossesWithEvidence = 3;
constexpr std::size_t kMostWithEvidence = 20;

void set_verdict(ExplainedVerdict& to, Verdict verdict, std::string message) { to = {verdict, std::move(message)}; }

void require_score_in_range(const Task& task, const Group& group, const Tally& tally) {
  constexpr double kRounding = 1e-6;
  const bool accepted = tally.verdict == Verdict::AC;
  if (!accepted && task.groups.front().rejected_scores_zero) return;
  if ((!accepted || tally.score >= group.min_score - kRounding) && tally.score <= group.max_score + kRounding) return;
  throw JudgeError("the group '" + group.name + "' scored " + to_text(tally.score) + ", outside its range of " +
                   to_text(group.min_score) + " to " + to_text(group.max_score));
}

// The tests that get evidence, starting with the deciding one.
std::vector<std::size_t> tests_to_show(const std::vector<Loss>& losses, std::optional<std::size_t> first_failure,
                                       const std::vector<std::size_t>& shared_failures) {
  std::vector<std::size_t> tests;
  const auto add = [&](std::optional<std::size_t> test) {
    if (test && std::ranges::count(tests, *test) == 0) tests.push_back(*test);
  };
  for (const Loss& loss : losses) {
    if (tests.size() < kLossesWithEvidence) add(loss.test);
  }
  add(first_failure);
  for (const std::size_t test : shared_failures) {
    if (tests.size() < kMostWithEvidence) add(test);
  }
  return tests;
}

}  // namespace

GradingJob::GradingJob(GradingContext& context, const Task& task, const Submission& submission)
    : context_(context),
      task_(task),
      chosen_tests_(context.probe.tests.value_or(every_test(task))),
      result_{.submission = submission},
      after_failure_(test_count()) {
  if (context.probe.tests) probed_groups_ = {pass_fail_group(chosen_tests_)};
}

Executor GradingJob::executor_in(Box& box) const {
  return {box, context_.tools, task_, {.solution = context_.probe.time_limit}};
}

void GradingJob::build(Box& box) {
  throw_if_interrupted();
  try {
    source_ = solution_source(task_, result_.submission, context_.tools.builder().languages());
    if (source_.language != nullptr) result_.language = source_.language->id;
    if (!source_.refusal.empty()) return set_verdict(result_, Verdict::CE, source_.refusal);
    tests_.resize(test_count());
    needed_.resize(test_count());
    for (const std::size_t test : chosen_tests_) needed_[test] = true;
    if (!restore_stored()) compile(box);
  } catch (const std::runtime_error& error) {
    set_verdict(result_, Verdict::JE, error.what());
  }
  if (result_.verdict != Verdict::AC) needed_.clear();
  announce_results();
}

// Returns whether that leaves nothing to build.
bool GradingJob::restore_stored() {
  const GradeOptions& options = context_.options;
  if (context_.store == nullptr) return false;
  stored_.emplace(*context_.store, *context_.keys, task_, source_, options.rejudge);
  for (std::size_t test = 0; test < test_count(); ++test) tests_[test] = stored_->find_test(test, options.evidence);
  if (!options.all_tests) predict_needed_tests();

  const std::optional<BuildRecord> build = stored_->find_build();
  if (!build) return false;
  result_.compiler_log = build->log;
  result_.build_note = build->note;
  if (!build->error.empty()) set_verdict(result_, Verdict::CE, build->error);
  for (std::size_t test = 0; build->error.empty() && test < test_count(); ++test) {
    if (needed_[test] && !tests_[test]) return false;
  }
  return true;
}

bool GradingJob::compile(Box& box) {
  Build build = build_solution(executor_in(box), source_);
  build.log.resize(std::min(build.log.size(), kLongestLog));
  if (stored_) stored_->keep_build(build);
  result_.compiler_log = build.log;
  result_.build_note = build.note;
  solution_ = solution_of(source_, build.program);
  if (!build.program) set_verdict(result_, Verdict::CE, build.error);
  return build.program != nullptr;
}

TestResult GradingJob::run(Box& box, std::size_t test) const {
  const Box::Turn turn(box, Box::Turn::kTogether);
  return run_once(box, test);
}

TestResult GradingJob::run_once(Box& box, std::size_t test) const {
  const TestCase& settings = task_.tests[test];
  TestResult result{.name = settings.name, .index = test, .shared = settings.shared};
  try {
    if (stored_) stored_->expect_test(test);
    const Executor executor = executor_in(box);
    const OpenTest opened = open_test(settings);
    const TestRun run = run_test(executor, opened, solution_);
    static_cast<ExplainedVerdict&>(result) = run.result;
    result.score = run.score;
    result.cpu = run.outcome.cpu;
    result.wall = run.outcome.wall;
    result.memory = run.outcome.memory;
    result.doubtful = run.doubtful;
    result.no_output = run.result.no_output;
    const bool is_failure_to_show = result.verdict != Verdict::AC && (settings.shared || !after_failure_[test]);
    if (context_.options.evidence && (is_failure_to_show || is_unanswered(settings)))
      result.evidence = gather_evidence(executor, opened, solution_, run);
    if (stored_) stored_->keep_test(test, opened, run, result);
  } catch (const MachineTrouble& trouble) {
    set_verdict(result, Verdict::JE, trouble.what());
    result.doubtful = true;
  } catch (const std::runtime_error& error) {
    set_verdict(result, Verdict::JE, error.what());
  }
  return result;
}

std::optional<std::size_t> GradingJob::next_test() {
  while (cursor_ < needed_.size() && (!needed_[cursor_] || tests_[cursor_])) ++cursor_;
  if (cursor_ == needed_.size()) return std::nullopt;
  return cursor_++;
}

void GradingJob::record(std::size_t test, TestResult result) {
  const bool failed = result.verdict != Verdict::AC;
  if (failed && !result.doubtful) mark_rest_of_groups(test);
  tests_[test] = std::move(result);
  if (failed && !context_.options.all_tests) predict_needed_tests();
  announce_results();
}

// It stops at a result that is in doubt, from where settle() goes on.
void GradingJob::announce_results() {
  for (; context_.on_test && announced_ < needed_.size(); ++announced_) {
    if (!needed_[announced_]) continue;
    if (!tests_[announced_] || tests_[announced_]->doubtful) return;
    context_.on_test(*tests_[announced_]);
  }
}

void GradingJob::mark_rest_of_groups(std::size_t failed) {
  if (!context_.options.evidence || after_failure_[failed]) return;
  for (const Group& group : groups()) {
    bool after = false;
    for (const Group::Member& member : group.members) {
      if (member.is_group) continue;
      if (after) after_failure_[member.index] = true;
      after |= member.index == failed;
    }
  }
}

// The tests that would count if all that have no result yet were to pass.
void GradingJob::predict_needed_tests() {
  const Evaluation hoped = evaluate(
      groups(),
      [&](std::size_t test) { return tests_[test] ? Tally{tests_[test]->verdict, tests_[test]->score} : Tally{}; },
      [](const Group&, const std::vector<Tally>&) { return Tally{}; });
  needed_.assign(test_count(), false);
  for (const std::size_t test : hoped.counted) needed_[test] = true;
}

const TestResult& GradingJob::settle(Box& box, std::size_t test) {
  std::optional<TestResult>& result = tests_[test];
  if (!result) {
    if (!solution_.program && !compile(box)) throw JudgeError("it compiled before, but not now: " + result_.message);
    result = run(box, test);
  }
  if (result->doubtful && !result->first_try) {
    const Timing first_try{result->verdict, result->cpu, result->wall};
    const Box::Turn turn(box, Box::Turn::kAlone);
    result = run_once(box, test);
    result->first_try = first_try;
  }
  if (context_.on_test) context_.on_test(*result);
  return *result;
}

// Where stored results have settled all, it is built only for show, and a failure changes no verdict.
const Solution& GradingJob::built_solution(Box& box) {
  if (!solution_.program) solution_ = solution_of(source_, build_solution(executor_in(box), source_).program);
  return solution_;
}

// This run is only for show: nothing of it is kept but the evidence, and that only if the run tells the
// same story.
void GradingJob::add_evidence(Box& box, std::size_t deciding) {
  TestResult& result = *tests_[deciding];
  if (result.evidence || result.verdict == Verdict::JE) return;
  try {
    const Executor executor = executor_in(box);
    const Solution& solution = built_solution(box);
    if (!solution.program) return;
    const Box::Turn turn(box, Box::Turn::kTogether);
    const OpenTest opened = open_test(task_.tests[deciding]);
    const TestRun again = run_test(executor, opened, solution);
    if (again.result.verdict != result.verdict) return;
    if (result.verdict == Verdict::WA && again.result.message != result.message) return;
    result.evidence = gather_evidence(executor, opened, solution, again);
    if (stored_ && result.evidence) stored_->keep_evidence(deciding, *result.evidence);
  } catch (const std::exception& error) {
    log_debug(result.name + ": no evidence: " + error.what());
  }
}

void GradingJob::apply_rules(Box& box) {
  const TestTally test_tally = [&](std::size_t test) {
    const TestResult& result = settle(box, test);
    return Tally{result.verdict, result.score};
  };
  const Evaluation evaluation =
      evaluate(groups(), test_tally, [&](const Group& group, const std::vector<Tally>& members) {
        return run_grader(executor_in(box), group, members);
      });
  result_.package_verdict = evaluation.total().verdict;
  result_.score = evaluation.total().score;

  // The first failure gives the verdict, unless a JE leaves the score unknown.
  std::optional<std::size_t> first_failure;
  std::vector<std::size_t> shared_failures;
  for (const std::size_t test : evaluation.counted) {
    const TestResult& found = *tests_[test];
    if (found.verdict != Verdict::AC && found.shared) shared_failures.push_back(test);
    if (found.verdict == Verdict::AC || (result_.verdict != Verdict::AC && found.verdict != Verdict::JE)) continue;
    first_failure = test;
    result_.verdict = found.verdict;
    result_.message = found.name + ": " + found.message;
    result_.public_message =
        found.shared || found.public_message.empty() ? "" : found.name + ": " + found.public_message;
  }
  // With all tests, those failures of shared tests that do not count are shown too.
  for (const std::size_t test : context_.options.all_tests ? chosen_tests_ : std::vector<std::size_t>()) {
    if (task_.tests[test].shared && first_failure && settle(box, test).verdict != Verdict::AC)
      shared_failures.push_back(test);
  }
  if (probed_groups_.empty()) result_.losses = find_losses(task_, evaluation, test_tally);
  const std::vector<std::size_t> shown = tests_to_show(result_.losses, first_failure, shared_failures);
  if (context_.options.evidence) {
    for (const std::size_t test : shown) add_evidence(box, test);
  }
  if (result_.verdict == Verdict::AC && result_.package_verdict != Verdict::AC) {
    set_verdict(result_, result_.package_verdict, "every test passed, but the package's grader rejects the submission");
  }

  list_tests(box, evaluation, shown, first_failure);
  if (task_.scoring.is_scored && probed_groups_.empty()) list_groups(evaluation);
}

void GradingJob::list_tests(Box& box, const Evaluation& evaluation, const std::vector<std::size_t>& shown,
                            std::optional<std::size_t> first_failure) {
  const std::vector<std::size_t>& listed = context_.options.all_tests ? chosen_tests_ : evaluation.counted;
  for (const std::size_t test : listed) settle(box, test);
  result_.tests.reserve(listed.size());
  for (const std::size_t test : listed) {
    result_.tests.push_back(*tests_[test]);
    if (!is_unanswered(task_.tests[test])) result_.tests.back().evidence.reset();
  }
  const auto place_of = [&](std::size_t test) -> std::size_t {
    return std::ranges::find(listed, test) - listed.begin();
  };
  for (const std::size_t test : shown) result_.tests[place_of(test)].evidence = tests_[test]->evidence;
  if (!shown.empty()) result_.deciding_test = place_of(shown.front());
  if (first_failure && *first_failure != shown.front()) result_.verdicts_test = place_of(*first_failure);
  for (Loss& loss : result_.losses) {
    if (loss.test) loss.test = place_of(*loss.test);
  }
}

void GradingJob::list_groups(const Evaluation& evaluation) {
  for (std::size_t index = 0; index < task_.groups.size(); ++index) {
    const Group& group = task_.groups[index];
    if (!evaluation.groups[index]) continue;
    const Tally tally = *evaluation.groups[index];
    require_score_in_range(task_, group, tally);
    const auto max_score = std::isinf(group.max_score) ? std::nullopt : std::optional(group.max_score);
    if (index > 0) result_.groups.push_back({group.name, tally.verdict, tally.score, max_score});
  }
}

SubmissionResult GradingJob::conclude(Box& box) {
  try {
    if (result_.verdict == Verdict::AC) apply_rules(box);
  } catch (const std::runtime_error& error) {
    set_verdict(result_, Verdict::JE, error.what());
  }
  if (result_.verdict == Verdict::CE) result_.score = 0;
  if (result_.verdict == Verdict::JE) {
    result_.score.reset();
    result_.losses.clear();
  }
  if (result_.verdict == Verdict::CE || result_.verdict == Verdict::JE) result_.package_verdict = result_.verdict;
  return std::move(result_);
}

SubmissionResult judge(Box& box, GradingContext& context, const Task& task, const Submission& submission) {
  GradingJob job(context, task, submission);
  job.build(box);
  while (const std::optional<std::size_t> test = job.next_test()) job.record(*test, job.run(box, *test));
  return job.conclude(box);
}

}  // namespace gavel
