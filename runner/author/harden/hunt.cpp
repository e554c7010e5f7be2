#include "runner/author/harden/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "runner/author/plan/reference.hpp"
#include "runner/author/search/bad_inputs.hpp"

namespace gavel {
namespace {

// What one input has shown.
struct Trial {
  std::optional<AnsweredInput> candidate;   // nothing if the input was not tried, or is not the problem's after all
  bool has_timed_out = false;               // the reference
  std::map<std::size_t, Attempt> failures;  // by suspect
  std::map<std::size_t, Seconds> times;     // of the submissions that passed
  std::string doubt;                        // why the input or the failures do not count
};

std::vector<std::size_t> suspects_in(const Trial& trial) {
  std::vector<std::size_t> suspects;
  suspects.reserve(trial.failures.size());
  for (const auto& [suspect, failure] : trial.failures) suspects.push_back(suspect);
  return suspects;
}

// The inputs of a round are tried side by side, and then taken in their order. So a suspect may be run on an input
// after the one that catches it, but that run does not count.
class Hunt {
 public:
  Hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options)
      : lineup_(lineup),
        bounds_(bounds),
        rounds_(lineup.runtime, lineup.problem, options),
        is_caught_(lineup.suspects.size()),
        wanted_below_(lineup.suspects.size()) {
    catch_.failures.resize(lineup.suspects.size());
    catch_.slowest.resize(lineup.suspects.size());
  }

  Catch run() {
    while (const std::optional<std::vector<Rounds::Input>> inputs = rounds_.next()) {
      for (std::size_t suspect = 0; suspect < is_caught_.size(); ++suspect)
        wanted_below_[suspect] = is_caught_[suspect] ? 0 : inputs->size();
      std::vector<Trial> trials(inputs->size());
      lineup_.runtime.sandbox.for_each(trials.size(), [&](Box& box, std::size_t index) {
        if (!rounds_.is_late()) trials[index] = try_input(box, (*inputs)[index], index);
      });
      for (std::size_t index = 0; index < trials.size(); ++index)
        take((*inputs)[index].recipe, std::move(trials[index]));
      progress_.show(fmt::format("{}; {} caught", plural(catch_.inputs, "input"),
                                 std::count(is_caught_.begin(), is_caught_.end(), true)));
    }
    rounds_.finish();
    if (catch_.doubted.count > 0 && catch_.inputs == 0)
      throw JudgeError("no input could be tried: " + catch_.doubted.first);
    catch_.is_complete = rounds_.is_complete() && catch_.doubted.count + catch_.unanswered == 0;
    catch_.is_cut_short = rounds_.is_late();
    return std::move(catch_);
  }

 private:
  Trial ask_for_answer(Box& box, const Rounds::Input& input) const {
    Trial trial{AnsweredInput{input.text}};
    // An interactor needs none.
    if (!lineup_.problem.authoring.reference) return {AnsweredInput{input.text, ""}};
    const auto slow = slow_from_.find(input.recipe.profile);
    if (slow != slow_from_.end() && input.recipe.size >= slow->second) return trial;
    const ProblemExecutor executor = with_hasty_reference({box, lineup_.runtime.tools, lineup_.problem});
    ReferenceAnswer solved = ask_reference(executor, stand_in_test(lineup_.problem), input.text);
    if (solved.is_refusal()) return {};
    if (solved.kind == ReferenceAnswer::Kind::failure && !solved.hit_limit)
      return {.doubt = "the reference " + solved.text};
    trial.has_timed_out = solved.hit_limit;
    if (!solved.hit_limit)
      trial.candidate = {input.text, std::move(solved.text), bounds_.reached_by(input.text), solved.time};
    return trial;
  }

  std::optional<Attempt> run_suspect(Box& box, std::size_t suspect, Trial& trial) const {
    const AnsweredInput& candidate = *trial.candidate;
    if (lineup_.suspects[suspect].is_mutant()) return lineup_.failure_on(box, suspect, candidate);
    Attempt tried = attempt(box, lineup_.target(suspect), candidate.input, candidate.answer);
    if (tried.failed()) return tried;
    trial.times[suspect] = tried.outcome.cpu;
    return std::nullopt;
  }

  Trial try_input(Box& box, const Rounds::Input& input, std::size_t index) {
    Trial trial = ask_for_answer(box, input);
    for (std::size_t suspect = 0; trial.candidate && suspect < is_caught_.size(); ++suspect) {
      if (index >= wanted_below_[suspect]) continue;
      std::optional<Attempt> failure;
      box.screen([&] {
        failure = run_suspect(box, suspect, trial);
        return !failure;
      });
      if (failure) trial.failures.emplace(suspect, std::move(*failure));
    }
    if (trial.failures.empty()) return trial;
    trial.doubt = lineup_.doubt_about(box, *trial.candidate).value_or("");
    if (!trial.doubt.empty()) return trial;
    const bool is_disputed = lineup_.is_nearly_everyone(suspects_in(trial));
    for (const auto& [suspect, failure] : trial.failures) {
      if (failure.result.verdict == Verdict::JE || (is_disputed && lineup_.suspects[suspect].is_handed_in())) continue;
      for (std::size_t old = wanted_below_[suspect]; index < old;)
        wanted_below_[suspect].compare_exchange_weak(old, index);
    }
    return trial;
  }

  void take(const Recipe& recipe, Trial trial) {
    if (!trial.candidate) {
      if (!trial.doubt.empty()) catch_.doubted.add(blame(trial.doubt, recipe).what());
      return;
    }
    AnsweredInput& candidate = *trial.candidate;
    count_work(recipe, trial);
    std::erase_if(trial.failures, [&](const auto& entry) { return is_caught_[entry.first]; });
    if (!trial.failures.empty() && !trial.doubt.empty())
      return catch_.doubted.add(blame(trial.doubt, recipe, candidate.input).what());
    take_failures(recipe, trial);
    for (const auto& [suspect, time] : trial.times) {
      if (time >= catch_.slowest[suspect].time) catch_.slowest[suspect] = {time, {}, recipe.describe()};
    }
    ++(candidate.answer ? catch_.inputs : catch_.unanswered);
    if (!candidate.answer) return;
    if (candidate.time > catch_.reference.time) catch_.reference = {candidate.time, {}, recipe.describe()};
    rounds_.note_answer(candidate.input, *candidate.answer);
    candidate.is_at_edge = recipe.profile == kEdgeProfile;
    keep_at_bounds(recipe, candidate);
    if (lineup_.has_time_to_spare(candidate.time)) keep_assorted(std::move(candidate));
  }

  void count_work(const Recipe& recipe, const Trial& trial) {
    constexpr double kWorkOfTimeout = 1000;
    for (std::size_t suspect = 0; suspect < is_caught_.size(); ++suspect) {
      if (!is_caught_[suspect])
        rounds_.spend(work_to_start(lineup_.suspects[suspect].solution) - 1 + work_of(trial.candidate->input.size()));
    }
    if (!trial.has_timed_out) return;
    rounds_.spend(kWorkOfTimeout);
    // One input may have been slow for another reason than its size.
    if (++timeouts_[recipe.profile] < 2) return;
    long& size = slow_from_.emplace(recipe.profile, recipe.size).first->second;
    size = std::min(size, recipe.size);
  }

  void take_failures(const Recipe& recipe, Trial& trial) {
    // If the reference is what is wrong here, the suspects' own mistakes are still to be found.
    const bool is_disputed = lineup_.is_nearly_everyone(suspects_in(trial));
    for (auto& [suspect, failure] : trial.failures) {
      if (failure.result.verdict == Verdict::JE) {
        catch_.doubted.add(blame(failure.result.message, recipe, failure.input).what());
        continue;
      }
      is_caught_[suspect] = !is_disputed || !lineup_.suspects[suspect].is_handed_in();
      if (catch_.failures[suspect] && !is_caught_[suspect]) continue;
      catch_.failures[suspect] = {std::move(failure), recipe};
      rounds_.note_find();
    }
  }

  void keep_at_bounds(const Recipe& recipe, const AnsweredInput& candidate) {
    const auto has_all = [&](const AnsweredInput& other) {
      return std::ranges::includes(other.bounds, candidate.bounds);
    };
    if (candidate.bounds.empty() || std::ranges::any_of(catch_.at_bounds, has_all)) return;
    if (const auto doubt = lineup_.doubt_about(lineup_.runtime.sandbox.box(), candidate))
      return catch_.doubted.add(blame(*doubt, recipe, candidate.input).what());
    const std::size_t known = reached_.size();
    reached_.insert(candidate.bounds.begin(), candidate.bounds.end());
    if (reached_.size() > known) rounds_.note_find();
    std::erase_if(catch_.at_bounds,
                  [&](const AnsweredInput& other) { return std::ranges::includes(candidate.bounds, other.bounds); });
    catch_.at_bounds.push_back(candidate);
  }

  void keep_assorted(AnsweredInput candidate) {
    constexpr std::size_t kMostAssorted = 2000;
    const Bytes size{candidate.input.size() + candidate.answer->size()};
    if (catch_.assorted.size() == kMostAssorted || (assorted_size_ > mib(128) && size > kib(64))) return;
    assorted_size_ = assorted_size_ + size;
    catch_.assorted.push_back(std::move(candidate));
  }

  const Lineup& lineup_;
  const MissedBounds& bounds_;
  Rounds rounds_;
  Progress progress_{lineup_.runtime.observer};
  std::vector<bool> is_caught_;
  std::vector<std::atomic<std::size_t>> wanted_below_;  // by suspect: it need not run on the round's later inputs
  std::map<std::string, int> timeouts_;                 // of the reference, by profile
  std::map<std::string, long> slow_from_;
  std::set<std::size_t> reached_;
  Bytes assorted_size_;
  Catch catch_;
};

}  // namespace

std::optional<Attempt> Lineup::failure_on(Box& box, std::size_t suspect, const AnsweredInput& candidate) const {
  const bool is_mutant = suspects[suspect].is_mutant();
  if (is_mutant && (!candidate.answer || !has_time_to_spare(candidate.time))) return std::nullopt;
  Attempt tried = attempt(box, target(suspect), candidate.input, candidate.answer);
  if (!tried.failed() || tried.result.verdict == Verdict::JE) return std::nullopt;
  if (!is_mutant) return tried;
  const Attempt own = attempt(box, {runtime, problem, control.value()}, candidate.input, candidate.answer);
  return !own.failed() && has_time_to_spare(own.outcome.cpu) ? std::optional(std::move(tried)) : std::nullopt;
}

std::optional<std::string> Lineup::doubt_about(Box& box, const AnsweredInput& candidate) const {
  const Solution none;
  return gavel::doubt_about(box, {runtime, problem, none, {}, witnesses},
                            {candidate.input, candidate.answer, {}, {{Verdict::WA}}});
}

bool Lineup::is_nearly_everyone(const std::vector<std::size_t>& some) const {
  const auto count = std::ranges::count_if(some, [&](std::size_t one) { return suspects[one].is_handed_in(); });
  return count >= 3 && 5 * count >= 4 * std::ranges::count_if(suspects, &Suspect::is_handed_in);
}

Catch hunt(const Lineup& lineup, const MissedBounds& bounds, const HuntOptions& options) {
  return Hunt(lineup, bounds, options).run();
}

}  // namespace gavel
