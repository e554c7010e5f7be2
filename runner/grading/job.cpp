#include "runner/grading/job.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/execute/grader.hpp"
#include "runner/explain/gather.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestLog = 16 << 10;

void rule(ExplainedVerdict& found, Verdict verdict, std::string message) { found = {verdict, std::move(message)}; }

void require_score_in_range(const Group& group, const Tally& tally) {
  constexpr double kRounding = 1e-6;
  if (tally.verdict != Verdict::AC) return;
  if (tally.score >= group.min_score - kRounding && tally.score <= group.max_score + kRounding) return;
  throw JudgeError("the group '" + group.name + "' scored " + to_text(tally.score) + ", outside its range of " +
                   to_text(group.min_score) + " to " + to_text(group.max_score));
}

}  // namespace

GradingJob::GradingJob(GradingContext& context, const Problem& problem, const Submission& submission)
    : context_(context), problem_(problem), result_{.submission = submission} {}

void GradingJob::build(Box& box) {
  throw_if_interrupted();
  try {
    prepared_ = prepare_submission(problem_, result_.submission, context_.tools.builder().languages());
    if (prepared_.language != nullptr) result_.language = prepared_.language->id;
    if (!prepared_.refusal.empty()) return rule(result_, Verdict::CE, prepared_.refusal);
    tests_.resize(test_count());
    needed_.assign(test_count(), true);
    if (!restore_stored()) compile(box);
  } catch (const std::runtime_error& error) {
    rule(result_, Verdict::JE, error.what());
  }
  if (result_.verdict != Verdict::AC) needed_.clear();
}

// Returns whether that leaves nothing to build.
bool GradingJob::restore_stored() {
  const GradeOptions& options = context_.options;
  if (options.store == nullptr) return false;
  stored_.emplace(*options.store, *context_.keys, problem_, prepared_, options.rejudge);
  for (std::size_t test = 0; test < test_count(); ++test) tests_[test] = stored_->find_test(test, options.evidence);
  if (!options.all_tests) predict_needed_tests();

  const std::optional<BuildRecord> build = stored_->find_build();
  if (!build) return false;
  result_.compiler_log = build->log;
  if (!build->error.empty()) rule(result_, Verdict::CE, build->error);
  for (std::size_t test = 0; build->error.empty() && test < test_count(); ++test) {
    if (needed_[test] && !tests_[test]) return false;
  }
  return true;
}

bool GradingJob::compile(Box& box) {
  const auto attempt = [&] { return context_.tools.builder().build(box, prepared_.source, compile_limits(problem_)); };
  Build build = again_if_in_doubt(box, attempt, std::mem_fn(&Build::doubtful));
  build.log.resize(std::min(build.log.size(), kLongestLog));
  if (stored_) stored_->keep_build(build);
  result_.compiler_log = build.log;
  solution_ = {build.program, prepared_.profile};
  if (!build.program) rule(result_, Verdict::CE, build.error);
  return build.program != nullptr;
}

void GradingJob::require_program(Box& box) {
  if (!solution_.program && !compile(box)) throw JudgeError("it compiled before, but not now: " + result_.message);
}

TestResult GradingJob::run(Box& box, std::size_t test) const {
  const Box::Turn turn(box, Box::Turn::kTogether);
  return run_once(box, test, Purpose::verdict);
}

bool GradingJob::wants_evidence(std::size_t test) const { return context_.options.evidence && test < first_failure_; }

TestResult GradingJob::run_once(Box& box, std::size_t test, Purpose purpose) const {
  const TestCase& test_case = problem_.tests[test];
  TestResult result{.name = test_case.name, .shared = test_case.shared};
  try {
    if (stored_) stored_->expect_test(test);
    const Fd input = open_file(test_case.input);
    const Fd answer = open_file(test_case.answer);
    const Trial trial{context_.tools, problem_, test_case, input.get(), answer.get()};
    const TestRun run = run_test(box, trial, solution_);
    static_cast<ExplainedVerdict&>(result) = run.checked;
    result.score = run.score;
    result.cpu = run.outcome.cpu;
    result.wall = run.outcome.wall;
    result.memory = run.outcome.memory;
    result.doubtful = run.doubtful;
    if (result.verdict != Verdict::AC && (purpose == Purpose::evidence || wants_evidence(test))) {
      result.evidence = gather_evidence(box, trial, solution_, run);
    }
    if (stored_ && purpose == Purpose::verdict) stored_->keep_test(test, trial, run, result);
  } catch (const MachineTrouble& trouble) {
    rule(result, Verdict::JE, trouble.what());
    result.doubtful = true;
  } catch (const std::runtime_error& error) {
    rule(result, Verdict::JE, error.what());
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
  if (failed && !result.doubtful) first_failure_ = std::min(first_failure_.load(), test);
  tests_[test] = std::move(result);
  if (failed && !context_.options.all_tests) predict_needed_tests();
}

// The tests that would count if all that have no result yet were to pass.
void GradingJob::predict_needed_tests() {
  const Evaluation hoped = evaluate(
      problem_,
      [&](std::size_t test) { return tests_[test] ? Tally{tests_[test]->verdict, tests_[test]->score} : Tally{}; },
      [](const Group&, const std::vector<Tally>&) { return Tally{}; });
  needed_.assign(test_count(), false);
  for (const std::size_t test : hoped.counted) needed_[test] = true;
}

const TestResult& GradingJob::settle(Box& box, std::size_t test) {
  std::optional<TestResult>& result = tests_[test];
  if (!result) {
    require_program(box);
    result = run(box, test);
  }
  if (result->doubtful && !result->first_try) {
    const Timing first_try{result->verdict, result->cpu, result->wall};
    const Box::Turn turn(box, Box::Turn::kAlone);
    result = run_once(box, test, Purpose::verdict);
    result->first_try = first_try;
  }
  return *result;
}

void GradingJob::keep_evidence(Box& box, std::size_t deciding) {
  TestResult& result = *tests_[deciding];
  if (result.evidence || result.verdict == Verdict::JE) return;
  // The run is only for show: it changes no verdict, and is dropped if it tells another story.
  require_program(box);
  const Box::Turn turn(box, Box::Turn::kTogether);
  const TestResult again = run_once(box, deciding, Purpose::evidence);
  if (again.verdict != result.verdict || (again.verdict == Verdict::WA && again.message != result.message)) return;
  result.evidence = again.evidence;
  if (stored_ && result.evidence) stored_->keep_evidence(deciding, *result.evidence);
}

void GradingJob::apply_rules(Box& box) {
  const Evaluation evaluation = evaluate(
      problem_,
      [&](std::size_t test) {
        const TestResult& result = settle(box, test);
        return Tally{result.verdict, result.score};
      },
      [&](const Group& group, const std::vector<Tally>& members) {
        const Box::Turn turn(box, Box::Turn::kTogether);
        return run_grader(box, context_.tools, problem_, group, members);
      });
  result_.package_verdict = evaluation.total().verdict;
  result_.score = evaluation.total().score;

  // The first failure decides, unless a JE leaves the score unknown.
  std::optional<std::size_t> deciding;
  for (const std::size_t test : evaluation.counted) {
    const TestResult& found = *tests_[test];
    if (found.verdict == Verdict::AC || (result_.verdict != Verdict::AC && found.verdict != Verdict::JE)) continue;
    deciding = test;
    result_.verdict = found.verdict;
    result_.message = found.name + ": " + found.message;
    result_.public_message =
        found.shared || found.public_message.empty() ? "" : found.name + ": " + found.public_message;
  }
  if (deciding && context_.options.evidence) keep_evidence(box, *deciding);
  if (result_.verdict == Verdict::AC && result_.package_verdict != Verdict::AC) {
    rule(result_, result_.package_verdict, "every test passed, but the package's grader rejects the submission");
  }

  std::vector<std::size_t> listed = evaluation.counted;
  if (context_.options.all_tests) {
    listed.resize(test_count());
    for (std::size_t test = 0; test < test_count(); ++test) settle(box, listed[test] = test);
  }
  result_.tests.reserve(listed.size());
  for (const std::size_t test : listed) {
    if (test == deciding) result_.deciding_test = result_.tests.size();
    result_.tests.push_back(*tests_[test]);
    if (test != deciding) result_.tests.back().evidence.reset();
  }

  for (std::size_t index = 0; problem_.scored && index < problem_.groups.size(); ++index) {
    const Group& group = problem_.groups[index];
    if (!evaluation.groups[index]) continue;
    const Tally tally = *evaluation.groups[index];
    require_score_in_range(group, tally);
    const auto max_score = std::isinf(group.max_score) ? std::nullopt : std::optional(group.max_score);
    if (index > 0) result_.groups.push_back({group.name, tally.verdict, tally.score, max_score});
  }
}

SubmissionResult GradingJob::conclude(Box& box) {
  try {
    if (result_.verdict == Verdict::AC) apply_rules(box);
  } catch (const std::runtime_error& error) {
    rule(result_, Verdict::JE, error.what());
  }
  if (result_.verdict == Verdict::CE) result_.score = 0;
  if (result_.verdict == Verdict::JE) result_.score.reset();
  if (result_.verdict == Verdict::CE || result_.verdict == Verdict::JE) result_.package_verdict = result_.verdict;
  return std::move(result_);
}

SubmissionResult judge(Box& box, GradingContext& context, const Problem& problem, const Submission& submission) {
  GradingJob job(context, problem, submission);
  job.build(box);
  while (const std::optional<std::size_t> test = job.next_test()) job.record(*test, job.run(box, *test));
  return job.conclude(box);
}

}  // namespace gavel
