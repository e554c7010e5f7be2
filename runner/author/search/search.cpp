#include "runner/author/search/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include <unordered_set>
#include "runner/author/plan/reference.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/author/search/failures.hpp"
#include "runner/author/search/pace.hpp"

namespace gavel {
namespace {

// The package's own programs are examined on this many cases at first. Later it is done only where the submission
// fails, which is when it matters who is to blame.
constexpr std::uint64_t kAuditedCases = 100;
constexpr std::uint64_t kMostRefusals = 2000;
// A description that gives no new input for this many cases has none left.
constexpr std::uint64_t kMostRepeats = 20'000;
constexpr std::size_t kMostRecipes = 20'000;

class Search {
 public:
  Search(const StressTarget& target, const Cases& cases, const SearchOptions& options)
      : target_(target), cases_(cases), options_(options), failures_(options.most_cases) {}

  SearchResult run() {
    target_.runtime.sandbox.on_each_box([&](Box& box) { work(box); });
    result_.failures = failures_.smallest_of_each_kind();
    result_.cases = tried_;
    result_.is_complete = cases_.are_described() && !is_guess(target_.problem) && result_.doubted.count == 0 &&
                          (has_run_dry() || repeats_ >= 5 * tried_ + kFewestInputs);
    if (result_.failures.empty()) finish_without_failure();
    result_.time = elapsed();
    const ProblemExecutor executor = target_.runtime.executor(target_.problem);
    if (result_.failures.empty()) {
      result_.seed_use = seed_use(executor, cases_.at(executor, 0).recipe, first_input_);
    } else if (const FailedCase& failed = result_.failures.front(); failed.recipe.generator != nullptr) {
      result_.seed_use = seed_use(executor, failed.recipe, failed.attempt.input);
    }
    return std::move(result_);
  }

 private:
  Seconds elapsed() const { return Clock::now() - started_; }

  void work(Box& box) {
    // A case that was started is finished, so none before the first failure is left out.
    while (next_ == 0 || (elapsed() < options_.time && !is_hopeless() && !wants_to_climb())) {
      const std::uint64_t index = next_++;
      if (index >= failures_.end()) return;
      const auto [recipe, band] = cases_.at(target_.in(box), index);
      if (recipe.uses("{size}") && !pace_.has_time_for(band)) continue;
      if (recipe.profile == kEdgeProfile && !pace_.may_ask_reference(recipe, 0)) continue;
      const Clock::time_point started = Clock::now();
      try {
        if (std::optional<Attempt> failure = try_case(box, recipe, index))
          failures_.add({std::move(*failure), recipe, index + 1, elapsed()});
      } catch (const std::runtime_error&) {
        failures_.add_fault(index, std::current_exception());
      }
      pace_.spend(band, Clock::now() - started);
      const std::uint64_t tried = tried_;
      progress_.show(elapsed() / options_.time,
                     fmt::format("{}, {:.0f} a second; {}{}", plural(tried, "case"),
                                 static_cast<double>(tried) / elapsed().count(), recipe.describe(),
                                 failures_.any() ? "; a large case has failed" : ""));
    }
  }

  void finish_without_failure() {
    if (tried_ == 0 && options_.left_out == nullptr)
      throw JudgeError("no case could be tried: " +
                       (result_.doubted.count > 0 ? result_.doubted : result_.refused).first);
    if (!wants_to_climb()) return;
    if (std::optional<Attempt> failure = climb(
            target_, result_.slowest, {options_.seed, deadline_in(options_.time, started_), cases_.may_reach_limits()}))
      result_.failures.push_back({std::move(*failure), {}, tried_ + 1, elapsed()});
  }

  // The last quarter of the time goes to a slow input, if there is one.
  bool wants_to_climb() {
    const std::lock_guard lock(mutex_);
    return options_.most_cases == UINT64_MAX && elapsed() > 0.75 * options_.time && !failures_.any() &&
           result_.slowest.is_promising(target_.problem) && !runner_of(target_.problem.task).is_interactive;
  }

  bool has_run_dry() const { return repeats_ > kMostRepeats + last_new_case_ * 10; }

  // Nothing gets through, or nothing new comes.
  bool is_hopeless() {
    const std::lock_guard lock(mutex_);
    const bool is_stuck =
        tried_ == 0 && (result_.doubted.count >= kAuditedCases || result_.refused.count >= kMostRefusals);
    return is_stuck || (options_.most_cases == UINT64_MAX && has_run_dry() && cases_.are_described());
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
      input = input_of(target_.in(box), recipe);
      return true;
    });
    if (!input || !failures_.is_worth_trying(index, *input)) return std::nullopt;
    const bool is_left_out = options_.left_out != nullptr && !options_.left_out->fault_in(*input, Blanks::loose);
    if (is_left_out || (!is_new(index, *input) && recipe.is_described())) {
      ++repeats_;
      return std::nullopt;
    }
    std::optional<Attempt> tried;
    box.screen([&] {
      tried =
          recipe.is_described() ? try_described(box, recipe, index, *input) : try_generated(box, recipe, index, *input);
      return !tried || !tried->failed();
    });
    if (!tried) return std::nullopt;
    if (tried->is_undecided()) throw blame(tried->result.message, recipe);
    ++tried_;
    if (tried->failed()) return tried;
    note_pass(recipe, *tried);
    return std::nullopt;
  }

  Attempt try_generated(Box& box, const Recipe& recipe, std::uint64_t index, std::string input) {
    const ProblemExecutor executor = target_.in(box);
    std::optional<std::string> answer;
    if (target_.problem.authoring.reference) {
      std::optional<ReferenceAnswer> solved = quick_answer(box, recipe, input);
      if (solved) answer = answer_in(std::move(*solved), executor, recipe, input);
    }
    Attempt tried = attempt(box, target_, std::move(input), std::move(answer));
    if (index < kAuditedCases || tried.failed()) {
      require_valid(executor, recipe, tried.input);
      if (tried.answer && !tried.result.bad_answer) require_accepted(executor, recipe, tried.input, *tried.answer);
    }
    return tried;
  }

  std::optional<Attempt> try_described(Box& box, const Recipe& recipe, std::uint64_t index, std::string input) {
    // The validators may be slow, and so see every input only if they have refused one.
    bool is_validated = false;
    const auto is_refused = [&](const std::string& text) {
      if (std::exchange(is_validated, true) || !has_filters(target_.problem)) return false;
      const std::optional<std::string> fault = validate(target_.in(box), stand_in_test(target_.problem), text);
      if (fault) skip(result_.refused, *fault, recipe, text);
      if (fault) filters_ = true;
      return fault.has_value();
    };
    if ((index < kAuditedCases || filters_) && is_refused(input)) return std::nullopt;

    std::optional<ReferenceAnswer> solved =
        target_.problem.authoring.reference ? quick_answer(box, recipe, input) : std::nullopt;
    if (solved && solved->kind != ReferenceAnswer::Kind::answer) {
      if (is_refused(input)) return std::nullopt;
      solved->is_refusal() ? skip(result_.refused, "the reference says: " + solved->text, recipe, input)
                           : skip(result_.doubted, "the reference " + solved->text, recipe, input);
      return std::nullopt;
    }
    Attempt tried =
        attempt(box, target_, std::move(input), solved ? std::optional(std::move(solved->text)) : std::nullopt);
    if (tried.failed() && is_refused(tried.input)) return std::nullopt;
    if (const auto doubt = index < kAuditedCases || tried.failed() ? doubt_about(box, target_, tried) : std::nullopt) {
      skip(result_.doubted, *doubt, recipe, tried.input);
      return std::nullopt;
    }
    return tried;
  }

  // A description that has given inputs before may yet have bad luck, and its tests can be changed in any case.
  std::optional<std::string> input_of(const ProblemExecutor& executor, const Recipe& recipe) {
    try {
      return cases_.input(executor, recipe);
    } catch (const InputError& error) {
      if (!recipe.is_described() || (recipe.seed == options_.seed && !cases_.has_tests_to_change())) throw;
      skip(result_.refused, error.what(), recipe, {});
      return std::nullopt;
    }
  }

  // The reference may be a brute force. Nothing if it is too slow for the input.
  std::optional<ReferenceAnswer> quick_answer(Box& box, const Recipe& recipe, const std::string& input) {
    if (!pace_.may_ask_reference(recipe, input.size())) return std::nullopt;
    const Clock::time_point started = Clock::now();
    // Without a size, nothing tells which inputs are too hard for it.
    const bool has_sizes = recipe.uses("{size}");
    const ProblemExecutor executor =
        has_sizes ? with_hasty_reference(target_.in(box), elapsed() / 10) : target_.in(box);
    ReferenceAnswer solved = ask_reference(executor, stand_in_test(target_.problem), input);
    if (!solved.hit_limit || !has_sizes) {
      pace_.note_answer(recipe, input.size());
      return solved;
    }
    pace_.note_timeout(recipe, input.size(), Clock::now() - started);
    skip(result_.unanswered, "the reference " + solved.text, recipe, {});
    return std::nullopt;
  }

  void skip(Skipped& skipped, const std::string& reason, const Recipe& recipe, std::string_view input) {
    const std::lock_guard lock(mutex_);
    skipped.add(blame(reason, recipe, input).what());
  }

  void note_pass(const Recipe& recipe, const Attempt& tried) {
    const Authoring& authoring = target_.problem.authoring;
    const spec::Ranges ranges =
        authoring.descriptions.empty() ? spec::Ranges() : spec::Ranges(authoring.descriptions[0]->model(), tried.input);
    const std::size_t hash = std::hash<std::string>()(tried.input);
    const std::lock_guard lock(mutex_);
    result_.slowest.consider(tried, recipe.describe());
    if (!passed_.insert(hash).second) return;
    Passed& passed = tried.answer || judges_alone(target_.problem.task) ? result_.compared : result_.only_run;
    ++passed.count;
    passed.shortest = std::min(passed.shortest, tried.input.size());
    passed.longest = std::max(passed.longest, tried.input.size());
    passed.ranges.add(ranges);
    if (result_.recipes.size() < kMostRecipes) result_.recipes.push_back(recipe);
  }

  const StressTarget& target_;
  const Cases& cases_;
  const SearchOptions& options_;
  const Clock::time_point started_ = Clock::now();
  Progress progress_{target_.runtime.observer};
  Pace pace_;
  Failures failures_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> tried_ = 0;    // the submission ran on these
  std::atomic<std::uint64_t> repeats_ = 0;  // of a described input, which are not run
  std::atomic<bool> filters_ = false;

  std::mutex mutex_;
  std::unordered_map<std::size_t, std::uint64_t> first_case_;  // by the input's hash
  std::unordered_set<std::size_t> passed_;
  std::uint64_t last_new_case_ = 0;
  std::string first_input_;
  SearchResult result_;
};

}  // namespace

SearchResult search(const StressTarget& target, const Cases& cases, const SearchOptions& options) {
  return Search(target, cases, options).run();
}

}  // namespace gavel
