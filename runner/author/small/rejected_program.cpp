#include "runner/author/small/rejected_program.hpp"

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/model/standings.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {

// A run that only screens an input.
struct QuickRun {
  bool fails = false;
  bool was_stopped = false;
  Seconds cpu{};
};

GAVEL_MEMBERS(QuickRun, fails, was_stopped, cpu)
GAVEL_MEMBERS(SmallFailure, input, answer, output, verdict, reason, is_checked, needs_no_line_end)

namespace {

struct Tries {
  std::size_t candidates;
  std::size_t shrinking;
};
constexpr Tries kUsualTries{SIZE_MAX, 80};
// For a program that starts slowly, as one in Java does.
constexpr Tries kFewTries{40, 20};
constexpr std::size_t kMostShrinkings = 3;
constexpr std::size_t kMostConfirmations = 3;
// These three end the search only for a program or a reference that is slow on tiny inputs.
constexpr std::size_t kMostStoppedRuns = 3;
constexpr Seconds kMostNativeTime{2};
constexpr Seconds kMostTime{15};
constexpr Bytes kLongestOutput = kib(2);

// Enough for a tiny input, so that an endless loop costs little. A program may take its time over a table.
Seconds hasty_limit_for(const SubmissionResult& result, const Task& task) {
  std::optional<Seconds> least;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::AC || test.verdict == Verdict::WA)
      least = std::min(least.value_or(test.cpu), test.cpu);
  }
  return std::min(task.limits.time.value(), std::max(3 * least.value_or(Seconds()), Seconds(0.05)));
}

bool is_failure(const Attempt& tried) { return tried.failed() && tried.result.verdict != Verdict::JE; }

// A program can print the code of its harness, and without a visible test its author has no other way to read that.
bool may_show_output(const Task& task) {
  return task.build.drivers.empty() || std::ranges::any_of(task.tests, &TestCase::shared);
}

// A checker's own message is meant for the jury, and that of a crash may quote the harness. That of a limit has a
// measurement, which differs from run to run.
std::string reason_to_show(const CheckResult& result, const Task& task) {
  if (result.verdict == Verdict::WA && !has_checker(task) && may_show_output(task)) return result.message;
  return result.verdict == Verdict::WA || result.verdict == Verdict::RTE ? public_reason(result) : "";
}

}  // namespace

RejectedProgram::RejectedProgram(SmallInputs& inputs, GradingContext& context, const SubmissionResult& result,
                                 const std::string& key)
    : inputs_(inputs),
      tools_(context.tools),
      task_(inputs.problem().task),
      source_(solution_source(task_, result.submission, tools_.builder().languages())),
      sanitizes_(task_.sanitizes && result.verdict == Verdict::RTE),
      starts_slowly_(sanitizes_ || (source_.language != nullptr && source_.language->extra_time > Seconds())),
      hasty_limit_(hasty_limit_for(result, task_)),
      memo_(*context.store, sha256(key + inputs.key() + (sanitizes_ ? " sanitized" : "")), context.options.rejudge) {}

const Solution& RejectedProgram::solution(Box& box) {
  if (solution_.program) return solution_;
  const Build build = build_solution({box, tools_, task_}, source_);
  if (!build.program) throw JudgeError("it does not compile here: " + build.error);
  return solution_ = sanitizes_ ? solution_of(source_, build.program) : Solution{build.program, source_.profile};
}

bool RejectedProgram::is_out_of_time() const {
  const bool is_native = source_.language != nullptr && source_.language->run.size() == 1;
  return stopped_.size() >= kMostStoppedRuns || time_ > (is_native ? kMostNativeTime : kMostTime) ||
         reference_time_ > kMostTime;
}

bool RejectedProgram::fails_on(Box& box, const std::string& input) {
  if (fails_.contains(input)) return fails_.at(input);
  if (is_out_of_time() || inputs_.is_secret_test(input)) return false;
  const SmallAnswer answer = inputs_.answer_to(box, input);
  reference_time_ += answer.time;
  if (!answer.text) return fails_[input] = false;

  const QuickRun run = memo_.get("try " + input, [&] {
    const StressTarget target = inputs_.target_for(solution(box), {.solution = hasty_limit_});
    Attempt tried;
    box.screen([&] {
      tried = attempt(box, target, inputs_.as_run(input), answer.text);
      return true;
    });
    return QuickRun{is_failure(tried), tried.outcome.stopped_by != Limit::none, tried.outcome.cpu};
  });
  time_ += run.cpu;
  if (run.was_stopped) stopped_.insert(input);
  return fails_[input] = run.fails && inputs_.is_sound(box, input);
}

// Nothing if neither the input nor any step on the way may be shown.
std::optional<std::string> RejectedProgram::shrink(Box& box, const std::string& input) {
  const std::size_t last_try = fails_.size() + (starts_slowly_ ? kFewTries : kUsualTries).shrinking;
  std::vector<std::string> steps{input};
  spec::shrink(inputs_.description(), input,
               {.keeps =
                    [&](const std::string& smaller) {
                      if (fails_on(box, smaller)) steps.push_back(smaller);
                      return steps.back() == smaller;
                    },
                .is_out_of_time = [&] { return fails_.size() >= last_try || is_out_of_time(); }});
  while (!steps.empty() && !inputs_.may_show(box, steps.back())) steps.pop_back();
  return steps.empty() ? std::nullopt : std::optional(steps.back());
}

void RejectedProgram::search(Box& box, std::span<const std::string> known) {
  std::vector<std::string> inputs = inputs_.candidates();
  inputs.resize(std::min(inputs.size(), (starts_slowly_ ? kFewTries : kUsualTries).candidates));
  inputs.insert(inputs.begin(), known.begin(), known.end());
  std::size_t shrinkings = 0;
  for (const std::string& input : inputs) {
    if (!fails_on(box, input)) continue;
    found = shrink(box, input);
    if (found || ++shrinkings == kMostShrinkings) break;
  }
  // A large class's programs need not all be on the disk at once.
  solution_ = {};
  memo_.save();
}

std::optional<SmallFailure> RejectedProgram::confirm(Box& box, const std::string& input) {
  const bool shows_output = may_show_output(task_);
  return memo_.get((shows_output ? "show " : "confirm ") + input, [&]() -> std::optional<SmallFailure> {
    const std::string answer = inputs_.answer_to(box, input).text.value();
    const Attempt tried = attempt(box, inputs_.target_for(solution(box), {}), inputs_.as_run(input), answer);
    if (!is_failure(tried)) return std::nullopt;
    SmallFailure failure{.input = tried.input,
                         .answer = answer,
                         .verdict = tried.result.verdict,
                         .reason = reason_to_show(tried.result, task_),
                         .is_checked = has_checker(task_)};
    if (shows_output) failure.output = tried.output.substr(0, kLongestOutput.count);
    // Whoever types the input adds a line end, and must be told if that hides the failure.
    failure.needs_no_line_end =
        tried.input != input &&
        !attempt(box, inputs_.target_for(solution(box), {.solution = hasty_limit_}), input, answer).failed();
    return failure;
  });
}

void RejectedProgram::conclude(Box& box, std::span<const std::string> common) {
  std::ranges::copy_if(common, std::back_inserter(failed), [&](auto& input) { return fails_on(box, input); });
  std::vector<std::string> choices = failed;
  if (found && std::ranges::count(choices, *found) == 0) choices.push_back(*found);
  std::ranges::sort(choices, spec::is_smaller);
  // It takes the whole time limit to confirm an endless loop.
  std::ranges::stable_partition(choices, [&](const std::string& input) { return !stopped_.contains(input); });
  choices.resize(std::min(choices.size(), kMostConfirmations));
  for (const std::string& input : choices) {
    if ((shown = confirm(box, input))) break;
    std::erase(failed, input);
  }
  if (!shown) failed.clear();
  for (std::string& input : failed) input = inputs_.as_run(input);
  solution_ = {};
  memo_.save();
}

}  // namespace gavel
