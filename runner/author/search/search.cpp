#include "runner/author/search/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "runner/author/plan/reference.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/author/search/bad_inputs.hpp"

namespace gavel {
namespace {

// The package's own programs are examined on this many cases at first. Later it is done only where the submission
// fails, which is when it matters who is to blame.
constexpr std::uint64_t kAuditedCases = 100;
constexpr std::uint64_t kMostRefusals = 2000;
// Inputs of the largest size that are tried early, one after each so many cases.
constexpr std::uint64_t kProbes = 8;
constexpr std::uint64_t kProbeInterval = 20;
// A description that gives no new input for this many cases has none left.
constexpr std::uint64_t kMostRepeats = 20'000;

// Where in the range of sizes case `index` lies, from 0 to 1. Large cases are slow, so each sweep has few of them, and
// twice as many small ones as the sweep before.
double share_at(std::uint64_t index) {
  constexpr double kSmall = 0.2;
  constexpr std::uint64_t kLargeCases = 48;
  constexpr std::uint64_t kRisingCases = 32;  // the rest are of the largest size
  constexpr std::uint64_t kMostSmallCases = 3200;
  std::uint64_t small_cases = 200;
  for (; small_cases < kMostSmallCases && index >= small_cases + kLargeCases; small_cases *= 2) {
    index -= small_cases + kLargeCases;
  }
  index %= small_cases + kLargeCases;
  if (index < small_cases) return kSmall * static_cast<double>(index) / static_cast<double>(small_cases);
  return std::min(1.0, kSmall + (1 - kSmall) * static_cast<double>(index - small_cases) / kRisingCases);
}

class Search {
 public:
  Search(const StressTarget& target, const SearchOptions& options)
      : target_(target), options_(options), end_(options.most_cases) {}

  SearchResult run() {
    target_.runtime.sandbox.on_each_box([&](Box& box) { work(box); });
    if (fault_) std::rethrow_exception(fault_);
    if (tried_ == 0 && !result_.failure) throw nothing_tried();
    result_.cases = result_.failure ? end_ + 1 : done_ - repeats_;
    result_.distinct = std::ranges::count_if(first_case_, [&](const auto& entry) { return entry.second <= end_; });
    if (!result_.failure && wants_to_climb()) {
      const auto is_capped = [](const Recipe& recipe) { return recipe.size < recipe.generator->max_size; };
      result_.failure = climb(
          target_, result_.slowest,
          {options_.seed, deadline_in(options_.time, started_), std::ranges::none_of(options_.profiles, is_capped)});
    }
    if (!result_.failure && answered_ == 0 && result_.unanswered.count > 0 && !judges_alone(target_.problem.task))
      throw JudgeError("no output could be checked: " + result_.unanswered.first);
    result_.time = Clock::now() - started_;
    if (result_.failure && result_.recipe.generator == nullptr) return std::move(result_);
    const ProblemExecutor executor = target_.runtime.executor(target_.problem);
    result_.seed_use = result_.failure ? seed_use(executor, result_.recipe, result_.failure->input)
                                       : seed_use(executor, recipe_at(options_, 0), first_input_);
    return std::move(result_);
  }

 private:
  void work(Box& box) {
    // A case that was started is finished, so none before the first failure is left out.
    while (next_ == 0 || (Clock::now() - started_ < options_.time && !is_hopeless() && !wants_to_climb())) {
      const std::uint64_t index = next_++;
      if (index >= end_) return;
      const Recipe recipe = recipe_at(options_, index);
      try {
        if (std::optional<Attempt> failure = try_case(box, recipe, index)) {
          stop_at(index, recipe, std::move(failure), nullptr);
        } else if (index % kProbeInterval == kProbeInterval - 1 && index < kProbes * kProbeInterval) {
          probe_full_size(box, index);
        }
      } catch (const std::runtime_error&) {
        stop_at(index, recipe, std::nullopt, std::current_exception());
      }
      const Seconds time = Clock::now() - started_;
      const std::uint64_t done = ++done_;
      progress_.show(time / options_.time, fmt::format("{}, {:.0f} a second; {}", plural(done, "case"),
                                                       static_cast<double>(done) / time.count(), recipe.describe()));
    }
  }

  // The last quarter of the time goes to a slow input, if there is one.
  bool wants_to_climb() {
    const std::lock_guard lock(mutex_);
    return options_.most_cases == UINT64_MAX && Clock::now() - started_ > 0.75 * options_.time &&
           result_.slowest.is_promising(target_.problem) && !runner_of(target_.problem.task).is_interactive;
  }

  // Without waiting for the sweep or the reference: only a crash or a limit counts here.
  void probe_full_size(Box& box, std::uint64_t index) {
    Recipe recipe = options_.profiles[index / kProbeInterval % options_.profiles.size()];
    recipe.seed = options_.seed + index;
    if (!recipe.uses("{size}") || runner_of(target_.problem.task).is_interactive) return;
    const std::optional<std::string> input =
        recipe.is_described() ? described_input(target_.in(box), recipe) : generate(target_.in(box), recipe);
    if (!input) return;
    Attempt tried = attempt_unchecked(box, target_, *input);
    if (tried.result.verdict == Verdict::TLE || tried.result.verdict == Verdict::MLE ||
        tried.result.verdict == Verdict::RTE) {
      if (confirm(box, target_, tried) && !doubt_about(box, target_, tried))
        stop_at(index, recipe, std::move(tried), nullptr);
    } else if (!has_filters(target_.problem) || !validate(target_.in(box), stand_in_test(target_.problem), *input)) {
      const std::lock_guard lock(mutex_);
      result_.slowest.consider(tried, recipe.describe());
    }
  }

  // Nothing gets through, or nothing new comes.
  bool is_hopeless() {
    const std::lock_guard lock(mutex_);
    const bool is_stuck =
        tried_ == 0 && (result_.doubted.count >= kAuditedCases || result_.refused.count >= kMostRefusals);
    return is_stuck || (options_.most_cases == UINT64_MAX && done_ > kMostRepeats + last_new_case_ * 10 &&
                        std::ranges::all_of(options_.profiles, &Recipe::is_described));
  }

  JudgeError nothing_tried() const {
    return JudgeError("no case could be tried: " +
                      (result_.doubted.count > 0 ? result_.doubted : result_.refused).first);
  }

  // Whether no earlier case has had this input.
  bool is_new(std::uint64_t index, const std::string& input) {
    const std::size_t hash = std::hash<std::string>()(input);
    const std::lock_guard lock(mutex_);
    if (index == 0) first_input_ = input;
    std::uint64_t& first = first_case_.emplace(hash, index).first->second;
    first = std::min(first, index);
    if (first == index) last_new_case_ = std::max(last_new_case_, index);
    return first == index;
  }

  std::optional<Attempt> try_case(Box& box, const Recipe& recipe, std::uint64_t index) {
    std::optional<std::string> input;
    box.screen([&] {
      input = recipe.is_described() ? described_input(target_.in(box), recipe) : generate(target_.in(box), recipe);
      return true;
    });
    if (!input) return std::nullopt;
    if (!is_new(index, *input) && recipe.is_described()) {
      ++repeats_;
      return std::nullopt;
    }
    std::optional<Attempt> failure;
    box.screen([&] {
      failure =
          recipe.is_described() ? try_described(box, recipe, index, *input) : try_generated(box, recipe, index, *input);
      return !failure;
    });
    return failure;
  }

  std::optional<Attempt> try_generated(Box& box, const Recipe& recipe, std::uint64_t index, std::string input) {
    const ProblemExecutor executor = target_.in(box);
    std::optional<std::string> answer;
    if (target_.problem.authoring.reference) answer = answer_for(executor, recipe, input);
    Attempt tried = attempt(box, target_, std::move(input), std::move(answer));
    if (index < kAuditedCases || tried.failed()) {
      require_valid(executor, recipe, tried.input);
      if (tried.answer && !tried.result.bad_answer) require_accepted(executor, recipe, tried.input, *tried.answer);
    }
    return conclude(recipe, std::move(tried));
  }

  std::optional<Attempt> try_described(Box& box, const Recipe& recipe, std::uint64_t index, std::string input) {
    const ProblemExecutor executor = target_.in(box);
    // The validators may be slow, and so see every input only if they have refused one.
    bool is_validated = false;
    const auto is_refused = [&](const std::string& text) {
      if (std::exchange(is_validated, true) || !has_filters(target_.problem)) return false;
      const std::optional<std::string> fault = validate(executor, stand_in_test(target_.problem), text);
      if (fault) skip(result_.refused, *fault, recipe, text);
      filters_ = filters_ || fault;
      return fault.has_value();
    };
    if ((index < kAuditedCases || filters_) && is_refused(input)) return std::nullopt;

    std::optional<std::string> answer;
    if (target_.problem.authoring.reference) {
      std::optional<ReferenceAnswer> solved = quick_answer(box, recipe, input);
      if (solved && solved->kind == ReferenceAnswer::Kind::answer) {
        answer = std::move(solved->text);
      } else if (solved && (is_refused(input) || is_skipped_for(*solved, recipe, input))) {
        return std::nullopt;
      } else {
        skip(result_.unanswered, "the reference " + (solved ? solved->text : ""), recipe, {});
      }
    }
    Attempt tried = attempt(box, target_, std::move(input), std::move(answer));
    if (tried.failed() && is_refused(tried.input)) return std::nullopt;
    if (const auto doubt = index < kAuditedCases || tried.failed() ? doubt_about(box, target_, tried) : std::nullopt) {
      skip(result_.doubted, *doubt, recipe, tried.input);
      return std::nullopt;
    }
    return conclude(recipe, std::move(tried));
  }

  // A description that has given inputs before may yet have bad luck.
  std::optional<std::string> described_input(const ProblemExecutor& executor, const Recipe& recipe) {
    try {
      return generate(executor, recipe);
    } catch (const InputError& error) {
      if (recipe.seed == options_.seed) throw;
      skip(result_.refused, error.what(), recipe, {});
      return std::nullopt;
    }
  }

  // The reference may be a brute force. Nothing if it has run out of time at this size or a smaller one.
  std::optional<ReferenceAnswer> quick_answer(Box& box, const Recipe& recipe, const std::string& input) {
    if (const std::lock_guard lock(mutex_);
        slow_from_.contains(recipe.profile) && recipe.size >= slow_from_[recipe.profile]) {
      return std::nullopt;
    }
    return ask_reference(with_hasty_reference(target_.in(box)), stand_in_test(target_.problem), input);
  }

  bool is_skipped_for(const ReferenceAnswer& solved, const Recipe& recipe, std::string_view input) {
    if (solved.hit_limit) {
      const std::lock_guard lock(mutex_);
      long& size = slow_from_.emplace(recipe.profile, recipe.size).first->second;
      size = std::min(size, recipe.size);
    } else if (solved.is_refusal()) {
      skip(result_.refused, "the reference says: " + solved.text, recipe, input);
    } else {
      skip(result_.doubted, "the reference " + solved.text, recipe, input);
    }
    return !solved.hit_limit;
  }

  void skip(Skipped& skipped, const std::string& reason, const Recipe& recipe, std::string_view input) {
    const std::lock_guard lock(mutex_);
    if (skipped.count++ == 0) skipped.first = blame(reason, recipe, input).what();
  }

  std::optional<Attempt> conclude(const Recipe& recipe, Attempt tried) {
    ++tried_;
    if (tried.answer) ++answered_;
    if (const std::lock_guard lock(mutex_); !tried.failed()) result_.slowest.consider(tried, recipe.describe());
    if (tried.is_undecided()) throw blame(tried.result.message, recipe);
    return tried.failed() ? std::optional(std::move(tried)) : std::nullopt;
  }

  void stop_at(std::uint64_t index, const Recipe& recipe, std::optional<Attempt> failure, std::exception_ptr fault) {
    const std::lock_guard lock(mutex_);
    if (index >= end_) return;
    end_ = index;
    result_.failure = std::move(failure);
    result_.recipe = recipe;
    fault_ = std::move(fault);
  }

  const StressTarget& target_;
  const SearchOptions& options_;
  const Clock::time_point started_ = Clock::now();
  Progress progress_{target_.runtime.observer};
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::uint64_t> tried_ = 0;     // the submission ran on these
  std::atomic<std::uint64_t> answered_ = 0;  // and so did the reference
  std::atomic<std::uint64_t> repeats_ = 0;   // of a described input, which are not run
  std::atomic<std::uint64_t> end_;
  std::atomic<bool> filters_ = false;

  std::mutex mutex_;
  std::unordered_map<std::size_t, std::uint64_t> first_case_;  // by the input's hash
  std::uint64_t last_new_case_ = 0;
  std::string first_input_;
  std::map<std::string, long> slow_from_;  // by profile
  SearchResult result_;
  std::exception_ptr fault_;
};

}  // namespace

Recipe recipe_at(const SearchOptions& options, std::uint64_t index) {
  Recipe recipe = options.profiles[index % options.profiles.size()];
  recipe.seed = options.seed + index;
  recipe.size = recipe.size_at(share_at(index));
  return recipe;
}

SearchResult search(const StressTarget& target, const SearchOptions& options) { return Search(target, options).run(); }

}  // namespace gavel
