#include "runner/search/shrink.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/reference.hpp"
#include "runner/execute/tool_run.hpp"
#include "runner/execute/validators.hpp"
#include "runner/search/cuts.hpp"

namespace gavel {
namespace {

constexpr std::size_t kSmallerRecipes = 600;
// An input that can be read at a glance is worth fewer of them.
constexpr Bytes kTiny{16};
constexpr std::size_t kRecipesForTiny = 60;
constexpr std::size_t kCandidatesPerBox = 4;
// Cuts alone make short work of an input up to this size.
constexpr Bytes kSmallEnoughToCut{64};

// Candidate number `index` for the current input; nothing once there are no more.
using Candidates = std::function<std::optional<std::string>(Box&, std::size_t index)>;

class Shrinking {
 public:
  Shrinking(const StressTarget& target, Attempt failure, Clock::time_point deadline)
      : best(std::move(failure)), target_(target), deadline_(deadline) {}

  void use_shrinker() {
    const ProgramSpec& shrinker = target_.problem.shrinker.value();
    descend([&](Box& box, std::size_t index) -> std::optional<std::string> {
      const Fd input = sealed_file(best.input);
      ToolRun run = run_tool(target_.in(box), {Role::shrinker, shrinker, {std::to_string(index)}, input.get()});
      if (!run.outcome.exited_with(0)) throw JudgeError("the shrinker " + run.ending());
      return run.output.empty() ? std::nullopt : std::optional(std::move(run.output));
    });
  }

  // Other seeds at sizes up to that of the failure, smallest first. Only an input shorter than the best is run.
  void use_smaller_sizes(const SearchOptions& options, const Recipe& failed, Clock::time_point until) {
    const Candidates candidates = [&](Box& box, std::size_t index) -> std::optional<std::string> {
      const std::size_t worth = Bytes{best.input.size()} <= kTiny ? kRecipesForTiny : kSmallerRecipes;
      if (index >= worth || Clock::now() >= until) return std::nullopt;
      Recipe recipe = index % 2 == 0 ? failed : options.profiles[index / 2 % options.profiles.size()];
      const double share = static_cast<double>(index) / kSmallerRecipes;
      recipe.size = std::clamp(failed.size, recipe.generator->min_size, recipe.size);
      recipe.size = recipe.size_at(share * share);
      recipe.seed = failed.seed + 1 + index;
      std::string input = generate(target_.in(box), recipe);
      return input.size() < best.input.size() ? input : best.input;
    };
    for (std::optional<std::size_t> kept = first_kept(candidates, 0); kept;) kept = first_kept(candidates, *kept + 1);
  }

  void use_cuts() {
    std::vector<Cut> cuts = list_cuts(best.input);
    descend(
        [&](Box&, std::size_t index) {
          return index < cuts.size() ? std::optional(apply_cut(best.input, cuts[index])) : std::nullopt;
        },
        [&] { cuts = list_cuts(best.input); });
  }

  bool out_of_time() const { return Clock::now() >= deadline_; }

  Attempt best;

 private:
  struct Slot {
    bool exists = false;
    std::size_t hash = 0;
    std::optional<Attempt> kept;
  };

  // Rounds over the candidates, each going on from where it last kept one, until a whole round keeps none.
  void descend(const Candidates& candidates, const std::function<void()>& on_change = [] {}) {
    for (bool changed = true; changed;) {
      changed = false;
      for (auto kept = first_kept(candidates, 0); kept; kept = first_kept(candidates, *kept)) {
        changed = true;
        on_change();
      }
    }
  }

  // Makes the first candidate from `index` on that still fails the best, and returns its number. Boxes try several
  // at once, but the outcome is that of trying them in order.
  std::optional<std::size_t> first_kept(const Candidates& candidates, std::size_t index) {
    seen_.insert(std::hash<std::string>()(best.input));
    while (!out_of_time()) {
      std::vector<Slot> slots(target_.runtime.sandbox.size() * kCandidatesPerBox);
      std::atomic<std::size_t> end = slots.size();
      target_.runtime.sandbox.for_each(slots.size(), [&](Box& box, std::size_t i) {
        if (i >= end || out_of_time()) return;
        slots[i] = try_candidate(box, candidates(box, index + i));
        for (std::size_t old = end; (slots[i].kept || !slots[i].exists) && i < old;) end.compare_exchange_weak(old, i);
      });
      for (Slot& slot : slots) {
        if (!slot.exists) return std::nullopt;
        seen_.insert(slot.hash);
        progress_.show(fmt::format("shrinking: {} left, {} tried", to_text(Bytes{best.input.size()}), seen_.size()));
        if (slot.kept) {
          best = std::move(*slot.kept);
          return index;
        }
        ++index;
      }
    }
    return std::nullopt;
  }

  Slot try_candidate(Box& box, std::optional<std::string> input) const {
    if (!input) return {};
    Slot slot{true, std::hash<std::string>()(*input)};
    const Executor executor = target_.in(box);
    const TestCase test = stand_in_test(target_.problem);
    if (seen_.contains(slot.hash) || validate(executor, test, *input)) return slot;
    ReferenceAnswer solved = ask_reference(executor, test, *input);
    if (solved.kind != ReferenceAnswer::Kind::answer) return slot;
    Attempt tried = attempt(box, target_, std::move(*input), std::move(solved.text));
    if (fails_alike(tried) && check_answer(executor, tried.input, tried.answer).verdict == Verdict::AC) {
      slot.kept = std::move(tried);
    }
    return slot;
  }

  // A case that is only just too slow would not fail on every machine, so it is not an improvement.
  bool fails_alike(const Attempt& tried) const {
    const Verdict verdict = best.result.verdict;
    if (tried.result.verdict != verdict) return false;
    if (verdict == Verdict::TLE) return tried.outcome.stopped_by != Limit::none;
    return verdict != Verdict::RTE ||
           (tried.outcome.signal == best.outcome.signal && tried.outcome.exit_code == best.outcome.exit_code);
  }

  const StressTarget& target_;
  Clock::time_point deadline_;
  Progress progress_{target_.runtime.observer};
  std::unordered_set<std::size_t> seen_;
};

Shrunk shrink_once(const StressTarget& target, const SearchOptions& options, const SearchResult& found,
                   Clock::time_point deadline) {
  Shrinking shrinking(target, *found.failure, deadline);
  std::string method = found.recipe.uses("{size}") ? "smaller generator sizes" : "other seeds";
  try {
    if (target.problem.shrinker) {
      method = "the problem's shrinker";
      shrinking.use_shrinker();
    } else if (target.problem.validators.empty()) {
      shrinking.use_smaller_sizes(options, found.recipe, deadline);
    } else {
      // Cuts gain the most, so a slow generator must not use up their time.
      const bool is_small = Bytes{found.failure->input.size()} <= kSmallEnoughToCut;
      if (!is_small) shrinking.use_smaller_sizes(options, found.recipe, Clock::now() + (deadline - Clock::now()) / 3);
      method = (is_small ? "" : method + ", and ") + "cuts of lines and tokens";
      shrinking.use_cuts();
    }
  } catch (const JudgeError& error) {
    log_warning(std::string("shrinking ended early: ") + error.what());
  }
  return {std::move(shrinking.best), method, shrinking.out_of_time()};
}

// A program that runs out of time on a tiny input is most likely in an endless loop. Then a tenth of the limit shows
// the same at a tenth of the cost, and only the result needs the full limit.
std::optional<Shrunk> shrink_endless_loop(const StressTarget& target, const SearchOptions& options,
                                          const SearchResult& found, Clock::time_point deadline) {
  if (found.failure->result.verdict != Verdict::TLE || found.failure->input.size() > kib(2).count) return std::nullopt;
  const Seconds limit = target.problem.limits.time.value();
  StressTarget hasty = target;
  hasty.times.solution = std::min(limit, std::max(limit / 10, Seconds(0.1)));
  Shrunk shrunk = shrink_once(hasty, options, found, deadline);
  shrunk.failure = attempt(target.runtime.sandbox.box(), target, shrunk.failure.input, shrunk.failure.answer);
  if (shrunk.failure.result.verdict != Verdict::TLE || shrunk.failure.outcome.stopped_by == Limit::none) {
    return std::nullopt;
  }
  return shrunk;
}

}  // namespace

Shrunk shrink(const StressTarget& target, const SearchOptions& options, const SearchResult& found, Seconds time) {
  const Clock::time_point started = Clock::now();
  const auto after = [&](Seconds span) { return started + std::chrono::duration_cast<Clock::duration>(span); };
  // A reference may search for very long on a cut input that has no answer.
  const Limits& limits = target.problem.limits;
  StressTarget bounded = target;
  bounded.times.tool = std::min(limits.tool_time, std::max(5 * limits.time.value(), Seconds(5)));
  std::optional<Shrunk> shrunk = shrink_endless_loop(bounded, options, found, after(time / 2));
  if (!shrunk) shrunk = shrink_once(bounded, options, found, after(time));
  shrunk->time = Clock::now() - started;
  return std::move(*shrunk);
}

}  // namespace gavel
