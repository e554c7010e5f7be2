#include "runner/judge/judging.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/grader.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestLog = 16 << 10;

void rule(Ruling& ruling, Verdict verdict, std::string message) { ruling = {verdict, std::move(message)}; }

void require_score_in_range(const Group& group, const Tally& tally) {
  constexpr double kRounding = 1e-6;
  if (tally.verdict != Verdict::AC) return;
  if (tally.score >= group.min_score - kRounding && tally.score <= group.max_score + kRounding) return;
  throw JudgeError("the group '" + group.name + "' scored " + to_text(tally.score) + ", outside its range of " +
                   to_text(group.min_score) + " to " + to_text(group.max_score));
}

}  // namespace

Judging::Judging(Court& court, const Problem& problem, const Submission& submission)
    : court_(court), problem_(problem), result_{.submission = submission} {}

void Judging::build(Worker& worker) {
  throw_if_interrupted();
  try {
    prepared_ = prepare_submission(problem_, result_.submission, court_.tools.builder().languages());
    if (prepared_.language != nullptr) result_.language = prepared_.language->id;
    if (!prepared_.refusal.empty()) return rule(result_, Verdict::CE, prepared_.refusal);
    tests_.resize(test_count());
    needed_.assign(test_count(), true);
    if (!restore_stored()) compile(worker);
  } catch (const std::runtime_error& error) {
    rule(result_, Verdict::JE, error.what());
  }
  if (result_.verdict != Verdict::AC) needed_.clear();
}

// Returns whether that leaves nothing to build.
bool Judging::restore_stored() {
  const GradeOptions& options = court_.options;
  if (options.store == nullptr) return false;
  dossier_.emplace(*options.store, *court_.keys, problem_, prepared_, options.rejudge);
  for (std::size_t test = 0; test < test_count(); ++test) tests_[test] = dossier_->find_test(test, options.evidence);
  if (!options.all_tests) predict_needed_tests();

  const std::optional<BuildRecord> build = dossier_->find_build();
  if (!build) return false;
  result_.compiler_log = build->log;
  if (!build->error.empty()) rule(result_, Verdict::CE, build->error);
  for (std::size_t test = 0; build->error.empty() && test < test_count(); ++test) {
    if (needed_[test] && !tests_[test]) return false;
  }
  return true;
}

bool Judging::compile(Worker& worker) {
  const auto build_with = [&](const auto&) {
    return court_.tools.builder().build(worker, prepared_.source, compile_limits(problem_));
  };
  Build build{.doubtful = true};
  try {
    build = build_with(court_.gate.together());
  } catch (const MachineTrouble& trouble) {
    log_debug(trouble.what());
  }
  if (build.doubtful) build = build_with(court_.gate.alone());
  build.log.resize(std::min(build.log.size(), kLongestLog));
  if (dossier_) dossier_->keep_build(build);
  result_.compiler_log = build.log;
  entrant_ = {build.program, prepared_.profile};
  if (!build.program) rule(result_, Verdict::CE, build.error);
  return build.program != nullptr;
}

void Judging::require_program(Worker& worker) {
  if (!entrant_.program && !compile(worker)) throw JudgeError("it compiled before, but not now: " + result_.message);
}

TestResult Judging::run(Worker& worker, std::size_t test) const {
  const auto lock = court_.gate.together();
  return run_once(worker, test, Purpose::verdict);
}

bool Judging::wants_evidence(std::size_t test) const { return court_.options.evidence && test < first_failure_; }

TestResult Judging::run_once(Worker& worker, std::size_t test, Purpose purpose) const {
  const TestCase& test_case = problem_.tests[test];
  TestResult result{.name = test_case.name, .shared = test_case.shared};
  try {
    if (dossier_) dossier_->expect_test(test);
    const Fd input = open_file(test_case.input);
    const Fd answer = open_file(test_case.answer);
    const Trial trial{court_.tools, problem_, test_case, input.get(), answer.get()};
    const TestRun run = run_test(worker, trial, entrant_);
    static_cast<Ruling&>(result) = run.judgement;
    result.score = run.score;
    result.cpu = run.outcome.cpu;
    result.wall = run.outcome.wall;
    result.memory = run.outcome.memory;
    result.doubtful = run.doubtful;
    if (result.verdict != Verdict::AC && (purpose == Purpose::evidence || wants_evidence(test))) {
      result.evidence = gather_evidence(worker, trial, entrant_, run);
    }
    if (dossier_ && purpose == Purpose::verdict) dossier_->keep_test(test, trial, run, result);
  } catch (const MachineTrouble& trouble) {
    rule(result, Verdict::JE, trouble.what());
    result.doubtful = true;
  } catch (const std::runtime_error& error) {
    rule(result, Verdict::JE, error.what());
  }
  return result;
}

std::optional<std::size_t> Judging::next_test() {
  while (cursor_ < needed_.size() && (!needed_[cursor_] || tests_[cursor_])) ++cursor_;
  if (cursor_ == needed_.size()) return std::nullopt;
  return cursor_++;
}

void Judging::record(std::size_t test, TestResult result) {
  const bool failed = result.verdict != Verdict::AC;
  if (failed && !result.doubtful) first_failure_ = std::min(first_failure_.load(), test);
  tests_[test] = std::move(result);
  if (failed && !court_.options.all_tests) predict_needed_tests();
}

// The tests that would count if all that have no result yet were to pass.
void Judging::predict_needed_tests() {
  const Evaluation hoped = evaluate(
      problem_,
      [&](std::size_t test) { return tests_[test] ? Tally{tests_[test]->verdict, tests_[test]->score} : Tally{}; },
      [](const Group&, const std::vector<Tally>&) { return Tally{}; });
  needed_.assign(test_count(), false);
  for (const std::size_t test : hoped.counted) needed_[test] = true;
}

const TestResult& Judging::settle(Worker& worker, std::size_t test) {
  std::optional<TestResult>& result = tests_[test];
  if (!result) {
    require_program(worker);
    result = run(worker, test);
  }
  if (result->doubtful && !result->first_try) {
    const Timing first_try{result->verdict, result->cpu, result->wall};
    const auto lock = court_.gate.alone();
    result = run_once(worker, test, Purpose::verdict);
    result->first_try = first_try;
  }
  return *result;
}

void Judging::keep_evidence(Worker& worker, std::size_t deciding) {
  TestResult& result = *tests_[deciding];
  if (result.evidence || result.verdict == Verdict::JE) return;
  // The run is only for show: it changes no verdict, and is dropped if it tells another story.
  require_program(worker);
  const auto lock = court_.gate.together();
  const TestResult again = run_once(worker, deciding, Purpose::evidence);
  if (again.verdict != result.verdict || (again.verdict == Verdict::WA && again.message != result.message)) return;
  result.evidence = again.evidence;
  if (dossier_ && result.evidence) dossier_->keep_evidence(deciding, *result.evidence);
}

void Judging::apply_rules(Worker& worker) {
  const Evaluation evaluation = evaluate(
      problem_,
      [&](std::size_t test) {
        const TestResult& result = settle(worker, test);
        return Tally{result.verdict, result.score};
      },
      [&](const Group& group, const std::vector<Tally>& members) {
        const auto lock = court_.gate.together();
        return run_grader(worker, court_.tools, problem_, group, members);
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
    result_.brief = found.shared || found.brief.empty() ? "" : found.name + ": " + found.brief;
  }
  if (deciding && court_.options.evidence) keep_evidence(worker, *deciding);
  if (result_.verdict == Verdict::AC && result_.package_verdict != Verdict::AC) {
    rule(result_, result_.package_verdict, "every test passed, but the package's grader rejects the submission");
  }

  std::vector<std::size_t> listed = evaluation.counted;
  if (court_.options.all_tests) {
    listed.resize(test_count());
    for (std::size_t test = 0; test < test_count(); ++test) settle(worker, listed[test] = test);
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

SubmissionResult Judging::conclude(Worker& worker) {
  try {
    if (result_.verdict == Verdict::AC) apply_rules(worker);
  } catch (const std::runtime_error& error) {
    rule(result_, Verdict::JE, error.what());
  }
  if (result_.verdict == Verdict::CE) result_.score = 0;
  if (result_.verdict == Verdict::JE) result_.score.reset();
  if (result_.verdict == Verdict::CE || result_.verdict == Verdict::JE) result_.package_verdict = result_.verdict;
  return std::move(result_);
}

SubmissionResult judge(Worker& worker, Court& court, const Problem& problem, const Submission& submission) {
  Judging judging(court, problem, submission);
  judging.build(worker);
  while (const std::optional<std::size_t> test = judging.next_test()) judging.record(*test, judging.run(worker, *test));
  return judging.conclude(worker);
}

}  // namespace gavel
