#include "runner/author/small/rejected_program.hpp"

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/model/standings.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {

GAVEL_MEMBERS(QuickRun, verdict, cpu, wall)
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
// These four end the search only for a program or a reference that is slow on tiny inputs.
constexpr std::size_t kMostStoppedRuns = 3;
constexpr Seconds kMostNativeTime{2};
constexpr Seconds kMostTime{15};
constexpr Seconds kMostWallTime{30};
constexpr Bytes kLongestOutput = kib(2);

bool is_failure(Verdict verdict) { return verdict != Verdict::AC && verdict != Verdict::JE; }

Tries tries_for(const GradedProgram& program) { return program.starts_slowly() ? kFewTries : kUsualTries; }

// A program can print the code of its harness, and without a visible test its author has no other way to read that.
bool may_show_output(const Task& task) {
  return task.build.drivers.empty() || std::ranges::any_of(task.tests, &TestCase::shared);
}

// A checker's own message is meant for the jury, and that of a crash may quote the harness. That of a limit has a
// measurement, which differs from run to run.
std::string reason_to_show(const CheckResult& result, const Task& task) {
  if (result.verdict == Verdict::WA && !has_checker(task) && may_show_output(task)) return result.message;
  if (result.verdict == Verdict::RTE && task.build.drivers.empty()) return result.message;
  return result.verdict == Verdict::WA || result.verdict == Verdict::RTE ? public_reason(result) : "";
}

}  // namespace

RejectedProgram::RejectedProgram(SmallInputs& inputs, GradingContext& context, std::unique_ptr<GradedProgram> program)
    : inputs_(inputs),
      task_(inputs.problem().task),
      program_(std::move(program)),
      memo_(*context.store, sha256(program_->key() + inputs.key()), context.options.rejudge) {}

bool RejectedProgram::is_out_of_time() const {
  return stopped_.size() >= kMostStoppedRuns || cpu_ > (program_->is_native() ? kMostNativeTime : kMostTime) ||
         wall_ > kMostWallTime || reference_time_ > kMostTime;
}

void RejectedProgram::pause() {
  program_->drop_build();
  memo_.save();
}

bool RejectedProgram::fails_on(Box& box, const std::string& input) {
  if (fails_.contains(input)) return fails_.at(input);
  if (is_out_of_time() || inputs_.is_secret_test(input)) return false;
  const SmallAnswer answer = inputs_.answer_to(box, input);
  reference_time_ += answer.time;
  if (!answer.text) return fails_[input] = false;

  const QuickRun run = memo_.get("run " + input, [&] { return inputs_.run_quickly(box, *program_, input); });
  cpu_ += run.cpu;
  wall_ += run.wall;
  if (is_at_limit(run.verdict)) stopped_.insert(input);
  // If it met no limit on the tests, this is not why it was rejected, so conclude() takes it only as a last resort.
  const bool counts = is_at_limit(run.verdict) ? program_->has_met_limit() : is_failure(run.verdict);
  return fails_[input] = counts && inputs_.is_sound(box, input);
}

// Nothing if neither the input nor any step on the way may be shown.
std::optional<std::string> RejectedProgram::shrink(Box& box, const std::string& input) {
  const std::size_t last_try = fails_.size() + tries_for(*program_).shrinking;
  std::vector<std::string> steps{input};
  spec::shrink(inputs_.description(), input,
               {.keeps =
                    [&](const std::string& smaller) {
                      // A reader would not notice one at the end of a line.
                      const bool hides_a_space = contains(smaller, " \n") && !contains(steps.back(), " \n");
                      if (!hides_a_space && fails_on(box, smaller)) steps.push_back(smaller);
                      return steps.back() == smaller;
                    },
                .is_out_of_time = [&] { return fails_.size() >= last_try || is_out_of_time(); }});
  while (!steps.empty() && !inputs_.may_show(box, steps.back())) steps.pop_back();
  return steps.empty() ? std::nullopt : std::optional(steps.back());
}

void RejectedProgram::search(Box& box, std::span<const std::string> known) {
  std::vector<std::string> inputs = inputs_.candidates();
  inputs.resize(std::min(inputs.size(), tries_for(*program_).candidates));
  inputs.insert(inputs.begin(), known.begin(), known.end());
  std::size_t shrinkings = 0;
  for (const std::string& input : inputs) {
    if (!fails_on(box, input)) continue;
    found = shrink(box, input);
    if (found || ++shrinkings == kMostShrinkings) break;
  }
  pause();
}

std::optional<SmallFailure> RejectedProgram::confirm(Box& box, const std::string& input) {
  const bool shows_output = may_show_output(task_);
  return memo_.get((shows_output ? "show " : "confirm ") + input, [&]() -> std::optional<SmallFailure> {
    const std::string answer = inputs_.answer_to(box, input).text.value();
    const Solution solution = program_->solution(box);
    const Attempt tried = attempt(box, inputs_.target_for(solution, {}), inputs_.as_run(input), answer);
    if (!is_failure(tried.result.verdict)) return std::nullopt;
    SmallFailure failure{.input = tried.input,
                         .answer = answer,
                         .verdict = tried.result.verdict,
                         .reason = reason_to_show(tried.result, task_),
                         .is_checked = has_checker(task_)};
    if (shows_output) failure.output = tried.output.substr(0, kLongestOutput.count);
    // Whoever types the input adds a line end, and must be told if that hides the failure.
    failure.needs_no_line_end =
        tried.input != input &&
        !attempt(box, inputs_.target_for(solution, {.solution = program_->hasty_limit()}), input, answer).failed();
    return failure;
  });
}

void RejectedProgram::conclude(Box& box, std::span<const std::string> common) {
  std::ranges::copy_if(common, std::back_inserter(failed), [&](auto& input) { return fails_on(box, input); });
  std::vector<std::string> choices = failed;
  if (found && std::ranges::count(choices, *found) == 0) choices.push_back(*found);
  if (choices.empty() && !stopped_.empty()) {
    const std::string smallest = std::ranges::min(stopped_, spec::is_smaller);
    if (inputs_.may_show(box, smallest)) choices.push_back(smallest);
  }
  std::ranges::sort(choices, spec::is_smaller);
  // It takes the whole time limit to confirm an endless loop.
  std::ranges::stable_partition(choices, [&](const std::string& input) { return !stopped_.contains(input); });
  choices.resize(std::min(choices.size(), kMostConfirmations));
  for (const std::string& input : choices) {
    shown = confirm(box, input);
    if (shown) break;
    std::erase(failed, input);
  }
  if (!shown) failed.clear();
  for (std::string& input : failed) input = inputs_.as_run(input);
  pause();
}

}  // namespace gavel
