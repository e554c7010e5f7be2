#include "runner/author/harden/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "runner/author/harden/inputs.hpp"
#include "runner/author/plan/reference.hpp"
#include "runner/author/search/bad_inputs.hpp"

namespace gavel {
namespace {

constexpr std::size_t kSlowCandidates = 3;

std::string origin_of(const InputStream::Input& input) {
  return input.recipe.generator != nullptr ? input.recipe.describe() : "a changed input";
}

class Hunt {
 public:
  Hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options)
      : lineup_(lineup),
        bounds_(bounds),
        options_(options),
        stream_(lineup.problem, options.seed),
        is_caught_(lineup.suspects.size()) {
    catch_.failures.resize(lineup.suspects.size());
    catch_.slowest.resize(lineup.suspects.size());
  }

  Catch run() {
    lineup_.runtime.sandbox.on_each_box([&](Box& box) {
      try {
        do {
          stream_.next({box, lineup_.runtime.tools, lineup_.problem},
                       [&](const InputStream::Input& input) { try_input(box, input); });
        } while (goes_on());
      } catch (const std::runtime_error&) {
        has_failed_ = true;
        throw;
      }
    });
    catch_.inputs = stream_.count();
    stream_.finish();
    if (catch_.doubted.count > 0 && catch_.inputs <= catch_.doubted.count)
      throw JudgeError("no input could be tried: " + catch_.doubted.first);
    climb_from_slowest();
    return std::move(catch_);
  }

 private:
  bool is_promising(std::size_t suspect) const {
    return !is_caught_[suspect] && catch_.slowest[suspect].is_promising(lineup_.problem);
  }

  bool goes_on() {
    const std::lock_guard lock(mutex_);
    const Seconds time = Clock::now() - started_;
    progress_.show(time / options_.time,
                   fmt::format("{}; {} caught", plural(stream_.count(), "input"),
                               std::ranges::count_if(is_caught_, [](const auto& flag) { return flag.load(); })));
    bool will_climb = false;
    for (std::size_t suspect = 0; suspect < is_caught_.size(); ++suspect) will_climb |= is_promising(suspect);
    const bool is_patient =
        !options_.patience || Clock::now() - last_find_ < *options_.patience || !stream_.has_given_enough();
    return !has_failed_ && time < options_.time * (will_climb ? 0.75 : 1) && is_patient && !stream_.has_run_dry();
  }

  // Nothing if the input is not one of the problem's after all.
  std::optional<AnsweredInput> answered(Box& box, const InputStream::Input& input) {
    AnsweredInput candidate{input.text};
    if (input.size >= unanswered_from_) {
      ++unanswered_;
      return candidate;
    }
    const ProblemExecutor executor = with_hasty_reference({box, lineup_.runtime.tools, lineup_.problem});
    ReferenceAnswer solved = ask_reference(executor, stand_in_test(lineup_.problem), input.text);
    candidate.time = solved.time;
    if (solved.kind == ReferenceAnswer::Kind::answer) candidate.answer = std::move(solved.text);
    if (const std::lock_guard lock(mutex_); candidate.answer && solved.time > catch_.reference.time)
      catch_.reference = {solved.time, {}, origin_of(input)};
    if (solved.hit_limit) ++unanswered_;
    if (solved.hit_limit && input.size != InputStream::small && ++timeouts_ >= 2)
      unanswered_from_ = std::min<int>(unanswered_from_, input.size);
    if (solved.kind == ReferenceAnswer::Kind::failure && !solved.hit_limit)
      doubt("the reference " + solved.text, input);
    return candidate.answer || solved.hit_limit ? std::optional(std::move(candidate)) : std::nullopt;
  }

  void try_input(Box& box, const InputStream::Input& input) {
    std::optional<AnsweredInput> candidate = answered(box, input);
    if (!candidate) return;
    std::vector<std::pair<std::size_t, Attempt>> failures;
    for (std::size_t suspect = 0; suspect < is_caught_.size(); ++suspect) {
      if (is_caught_[suspect]) continue;
      std::optional<Attempt> failure;
      box.screen([&] {
        failure = run(box, suspect, input, *candidate);
        return !failure;
      });
      if (failure) failures.emplace_back(suspect, std::move(*failure));
    }
    candidate->bounds = candidate->answer ? bounds_.reached_by(input.text) : std::set<std::size_t>();
    keep_assorted(input, *candidate);
    if (failures.empty() && !is_worth_keeping(*candidate)) return;
    // Whatever is kept is examined as a failure would be.
    Attempt as_failure{input.text, candidate->answer, {}, {{Verdict::WA}}};
    const Solution none;
    if (const auto reason =
            doubt_about(box, {lineup_.runtime, lineup_.problem, none, {}, lineup_.witnesses}, as_failure))
      return doubt(*reason, input);
    keep(input, std::move(*candidate), std::move(failures));
  }

  std::optional<Attempt> run(Box& box, std::size_t suspect, const InputStream::Input& input,
                             const AnsweredInput& candidate) {
    if (lineup_.suspects[suspect].graded == nullptr) {
      return candidate.answer ? lineup_.failure_on(box, suspect, input.text, candidate.answer) : std::nullopt;
    }
    Attempt tried = attempt(box, lineup_.target(suspect), input.text, candidate.answer);
    if (tried.result.verdict == Verdict::JE) {
      doubt(tried.result.message, input);
      return std::nullopt;
    }
    if (tried.failed()) return tried;
    const std::lock_guard lock(mutex_);
    catch_.slowest[suspect].consider(tried, origin_of(input));
    return std::nullopt;
  }

  bool reaches_more(const AnsweredInput& candidate) const {
    const auto has_all = [&](const AnsweredInput& other) {
      return std::ranges::includes(other.bounds, candidate.bounds);
    };
    return !candidate.bounds.empty() && std::ranges::none_of(catch_.at_bounds, has_all);
  }

  bool is_slower(const AnsweredInput& candidate) const {
    return candidate.answer && candidate.time < lineup_.problem.task.limits.time.value() / 2 &&
           (catch_.slow.size() < kSlowCandidates || candidate.time > 1.1 * catch_.slow.back().time);
  }

  // Past the first inputs, which are the smallest.
  void keep_assorted(const InputStream::Input& input, const AnsweredInput& candidate) {
    constexpr std::size_t kOfEachSize = 40;
    const std::lock_guard lock(mutex_);
    const bool is_wanted = candidate.answer && input.number >= kOfEachSize && Bytes{input.text.size()} <= kib(256);
    if (!is_wanted || input.size == InputStream::full || assorted_.at(input.size) == kOfEachSize) return;
    ++assorted_.at(input.size);
    catch_.assorted.push_back(candidate);
  }

  bool is_worth_keeping(const AnsweredInput& candidate) {
    const std::lock_guard lock(mutex_);
    return reaches_more(candidate) || is_slower(candidate);
  }

  void keep(const InputStream::Input& input, AnsweredInput candidate,
            std::vector<std::pair<std::size_t, Attempt>> failures) {
    const std::lock_guard lock(mutex_);
    // If the reference is what is wrong here, the suspects' own mistakes are still to be found.
    const bool is_disputed = lineup_.is_nearly_everyone(std::ranges::count_if(
        failures, [&](const auto& one) { return lineup_.suspects[one.first].graded != nullptr; }));
    for (auto& [suspect, failure] : failures) {
      SearchResult& known = catch_.failures[suspect];
      const bool is_first = !known.failure;
      if (is_first || (!is_disputed && (!is_caught_[suspect] || failure.input.size() < known.failure->input.size())))
        known = {std::move(failure), input.recipe};
      if (is_first || !is_disputed) last_find_ = Clock::now();
      is_caught_[suspect] = is_caught_[suspect] || !is_disputed || lineup_.suspects[suspect].graded == nullptr;
    }
    if (is_slower(candidate)) {
      catch_.slow.push_back(candidate);
      std::ranges::sort(catch_.slow, std::greater(), &AnsweredInput::time);
      catch_.slow.resize(std::min(catch_.slow.size(), kSlowCandidates));
    }
    if (!reaches_more(candidate)) return;
    const std::size_t known = reached_.size();
    reached_.insert(candidate.bounds.begin(), candidate.bounds.end());
    if (reached_.size() > known) last_find_ = Clock::now();
    std::erase_if(catch_.at_bounds,
                  [&](const AnsweredInput& other) { return std::ranges::includes(candidate.bounds, other.bounds); });
    catch_.at_bounds.push_back(std::move(candidate));
  }

  void doubt(const std::string& reason, const InputStream::Input& input) {
    const std::lock_guard lock(mutex_);
    if (catch_.doubted.count++ == 0) catch_.doubted.first = blame(reason, input.recipe, input.text).what();
  }

  void climb_from_slowest() {
    catch_.unanswered = unanswered_;
    std::vector<std::size_t> promising;
    for (std::size_t suspect = 0; suspect < is_caught_.size(); ++suspect) {
      if (is_promising(suspect)) promising.push_back(suspect);
    }
    std::ranges::sort(promising, std::greater(), [&](std::size_t suspect) { return catch_.slowest[suspect].time; });
    promising.resize(std::min(promising.size(), kSlowCandidates));
    for (const std::size_t suspect : promising) {
      const Seconds share = options_.time / 4 / static_cast<double>(promising.size());
      std::optional<Attempt> failure =
          climb(lineup_.target(suspect), catch_.slowest[suspect], {options_.seed, deadline_in(share)});
      if (failure) catch_.failures[suspect] = {std::move(failure)};
    }
  }

  const Lineup& lineup_;
  const MissedBounds& bounds_;
  const HuntOptions& options_;
  InputStream stream_;
  const Clock::time_point started_ = Clock::now();
  Progress progress_{lineup_.runtime.observer};
  std::vector<std::atomic<bool>> is_caught_;
  std::atomic<bool> has_failed_ = false;
  std::atomic<int> timeouts_ = 0;
  std::atomic<int> unanswered_from_ = InputStream::full + 1;
  std::atomic<std::uint64_t> unanswered_ = 0;

  std::mutex mutex_;
  Clock::time_point last_find_ = started_;
  std::set<std::size_t> reached_;
  std::array<std::size_t, 2> assorted_{};
  Catch catch_;
};

}  // namespace

std::optional<Attempt> Lineup::failure_on(Box& box, std::size_t suspect, const std::string& input,
                                          const std::optional<std::string>& answer) const {
  Attempt tried = attempt(box, target(suspect), input, answer);
  if (!tried.failed() || tried.result.verdict == Verdict::JE) return std::nullopt;
  if (suspects[suspect].graded != nullptr) return tried;
  const Attempt own = attempt(box, {runtime, problem, control.value()}, input, answer);
  return !own.failed() && own.outcome.cpu < problem.task.limits.time.value() / 2 ? std::optional(std::move(tried))
                                                                                 : std::nullopt;
}

bool Lineup::is_nearly_everyone(std::size_t count) const {
  const auto everyone = static_cast<std::size_t>(
      std::ranges::count_if(suspects, [](const Suspect& suspect) { return suspect.graded != nullptr; }));
  return count >= 3 && 5 * count >= 4 * everyone;
}

Catch hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options) {
  return Hunt(lineup, bounds, options).run();
}

}  // namespace gavel
