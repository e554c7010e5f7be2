#include "runner/author/search/slow.hpp"

#include <fmt/core.h>

#include <atomic>

#include "runner/author/plan/reference.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/author/search/generate.hpp"
#include "runner/spec/shrink/mutate.hpp"

namespace gavel {

void Slowest::consider(const Attempt& tried, const std::string& from) {
  if (tried.outcome.cpu > time || origin.empty()) *this = {tried.outcome.cpu, tried.input, from};
}

bool Slowest::is_promising(const Problem& problem) const {
  return !problem.authoring.descriptions.empty() && time > problem.task.limits.time.value() / 10;
}

Attempt attempt_unchecked(Box& box, const StressTarget& target, std::string input) {
  StressTarget unchecked = target;
  unchecked.checks_output = false;
  return attempt(box, unchecked, std::move(input), std::nullopt);
}

bool confirm(Box& box, const StressTarget& target, Attempt& failure) {
  const TestCase test = stand_in_test(target.problem);
  if (validate(target.in(box), test, failure.input)) return false;
  if (!target.problem.authoring.reference) return true;
  ReferenceAnswer solved = ask_reference(with_hasty_reference(target.in(box)), test, failure.input);
  if (solved.kind == ReferenceAnswer::Kind::answer) failure.answer = std::move(solved.text);
  return failure.answer || solved.hit_limit;
}

std::optional<Attempt> climb(const StressTarget& target, Slowest& slowest, const ClimbOptions& options) {
  const Problem& problem = target.problem;
  const spec::Description& description = problem.authoring.descriptions.front()->model(problem.authoring.subtask);
  const Progress progress(target.runtime.observer);
  std::atomic<std::uint64_t> next = options.seed;
  std::mutex mutex;
  std::optional<Attempt> failure;
  std::atomic<bool> is_over = false;
  const auto step = [&](Box& box) {
    std::unique_lock lock(mutex);
    std::string start = slowest.input;
    progress.show(fmt::format("slowing down an input that takes {:.2f} s", slowest.time.count()));
    lock.unlock();
    std::optional<std::string> input = spec::mutate(description, std::move(start), next++, options.may_grow);
    if (!input || (has_filters(problem) && validate(target.in(box), stand_in_test(problem), *input))) return;
    Attempt tried = attempt_unchecked(box, target, std::move(*input));
    if (tried.result.verdict == Verdict::JE || (tried.failed() && !confirm(box, target, tried))) return;
    if (tried.failed() && doubt_about(box, target, tried)) return;
    lock.lock();
    slowest.consider(tried, "a slow case, made slower");
    if (tried.failed() && !is_over.exchange(true)) failure = std::move(tried);
  };
  target.runtime.sandbox.on_each_box([&](Box& box) {
    while (!is_over && Clock::now() < options.deadline) step(box);
  });
  return failure;
}

}  // namespace gavel
