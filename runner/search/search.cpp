#include "runner/search/search.hpp"

#include <fmt/core.h>

#include <atomic>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

// The package's own programs are examined on this many cases at first. Later it is done only where the submission
// fails, which is when it matters who is to blame.
constexpr std::uint64_t kAuditedCases = 100;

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
    result_.cases = result_.failure ? end_ + 1 : done_.load();
    result_.time = Clock::now() - started_;
    return std::move(result_);
  }

 private:
  void work(Box& box) {
    // A case that was started is finished, so none before the first failure is left out.
    while (next_ == 0 || Clock::now() - started_ < options_.time) {
      const std::uint64_t index = next_++;
      if (index >= end_) return;
      const Recipe recipe = recipe_at(options_, index);
      try {
        if (auto failure = try_case(box, recipe, index < kAuditedCases)) stop_at(index, std::move(failure), nullptr);
      } catch (const std::runtime_error&) {
        stop_at(index, std::nullopt, std::current_exception());
      }
      const Seconds time = Clock::now() - started_;
      const std::uint64_t done = ++done_;
      progress_.show(time / options_.time, fmt::format("{}, {:.0f} a second; {}", plural(done, "case"),
                                                       static_cast<double>(done) / time.count(), recipe.describe()));
    }
  }

  std::optional<Attempt> try_case(Box& box, const Recipe& recipe, bool audit) {
    const Executor executor = target_.in(box);
    std::string input = generate(executor, recipe);
    std::string answer = answer_for(executor, recipe, input);
    Attempt tried = attempt(box, target_, std::move(input), std::move(answer));
    if (audit || tried.result.verdict != Verdict::AC) {
      require_valid(executor, recipe, tried.input);
      require_accepted(executor, recipe, tried.input, tried.answer);
    }
    if (tried.result.verdict == Verdict::JE) throw JudgeError(tried.result.message + " (" + recipe.describe() + ")");
    if (tried.result.verdict == Verdict::AC) return std::nullopt;
    return tried;
  }

  void stop_at(std::uint64_t index, std::optional<Attempt> failure, std::exception_ptr fault) {
    const std::lock_guard lock(mutex_);
    if (index >= end_) return;
    end_ = index;
    result_ = {std::move(failure), recipe_at(options_, index)};
    fault_ = std::move(fault);
  }

  const StressTarget& target_;
  const SearchOptions& options_;
  const Clock::time_point started_ = Clock::now();
  Progress progress_{target_.runtime.observer};
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::uint64_t> end_;
  std::mutex mutex_;
  SearchResult result_;
  std::exception_ptr fault_;
};

}  // namespace

Attempt attempt(Box& box, const StressTarget& target, std::string input, std::string answer) {
  const TestCase settings = stand_in_test(target.problem);
  const OpenTest test = test_from_text(settings, input, answer);
  TestRun run = again_if_in_doubt(
      box, [&] { return run_test(target.in(box), test, target.solution); }, std::mem_fn(&TestRun::failed_in_doubt));
  const bool failed = run.result.verdict != Verdict::AC;
  return {std::move(input), std::move(answer), failed ? read_start(run.output.get(), kib(64)) : "",
          std::move(run.result), std::move(run.outcome)};
}

Recipe recipe_at(const SearchOptions& options, std::uint64_t index) {
  Recipe recipe = options.profiles[index % options.profiles.size()];
  recipe.seed = options.seed + index;
  recipe.size = recipe.size_at(share_at(index));
  return recipe;
}

SearchResult search(const StressTarget& target, const SearchOptions& options) { return Search(target, options).run(); }

}  // namespace gavel
