#include "runner/author/search/shrinking.hpp"

#include <fmt/core.h>

#include "runner/author/plan/reference.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/author/search/cuts.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {
namespace {

constexpr std::size_t kSmallerRecipes = 600;
// An input that can be read at a glance is worth fewer of them.
constexpr Bytes kTiny{16};
constexpr std::size_t kRecipesForTiny = 60;
constexpr std::size_t kCandidatesPerBox = 4;
// The cuts that may be tried though they make the input no shorter. Numbers can creep down for ever, and tell no more.
constexpr std::size_t kMostPolishingCuts = 60;

}  // namespace

Shrinking::Shrinking(const StressTarget& target, Attempt failure, Clock::time_point deadline, double work)
    : best(std::move(failure)),
      target_(target),
      deadline_(deadline),
      work_left_(work),
      progress_(target.runtime.observer) {}

void Shrinking::use_shrinker() {
  const ProgramSpec& shrinker = target_.problem.authoring.shrinker.value();
  descend([&](Box& box, std::size_t index) -> std::optional<std::string> {
    const Fd input = sealed_file(best.input);
    ToolRun run = run_tool(target_.in(box), {Role::shrinker, shrinker, {std::to_string(index)}, input.get()});
    if (!run.outcome.exited_with(0)) throw JudgeError("the shrinker " + run.ending());
    return run.output.empty() ? std::nullopt : std::optional(std::move(run.output));
  });
}

void Shrinking::use_description(const spec::Description& description) {
  bool is_likely_valid = true;
  spec::ShrinkTest test{.keeps =
                            [&](const std::string& input) {
                              seen_.insert(std::hash<std::string>()(input));
                              std::optional<Attempt> kept =
                                  still_fails(target_.runtime.sandbox.box(), input, is_likely_valid);
                              if (kept) best = std::move(*kept);
                              note_try();
                              return kept.has_value();
                            },
                        .is_out_of_time = [&] { return out_of_time(); }};
  // An input that must be large to be slow takes the whole limit at each try, and would gain little.
  const auto is_slow_and_large = [&] {
    return best.result.verdict == Verdict::TLE && Bytes{best.input.size()} > kib(2);
  };
  test.only_halves = is_slow_and_large();
  spec::shrink(description, best.input, test);
  if (!std::exchange(test.only_halves, false) || is_slow_and_large()) return;
  spec::shrink(description, best.input, test);
}

void Shrinking::use_smaller_sizes(const std::vector<Recipe>& profiles, const Recipe& failed, Clock::time_point until) {
  const Candidates candidates = [&](Box& box, std::size_t index) -> std::optional<std::string> {
    const std::size_t worth = Bytes{best.input.size()} <= kTiny ? kRecipesForTiny : kSmallerRecipes;
    if (index >= worth || Clock::now() >= until) return std::nullopt;
    Recipe recipe = index % 2 == 0 ? failed : profiles[index / 2 % profiles.size()];
    const double share = static_cast<double>(index) / kSmallerRecipes;
    recipe.size = std::clamp(failed.size, recipe.generator->min_size, recipe.size);
    recipe.size = recipe.size_at(share * share);
    recipe.seed = failed.seed + 1 + index;
    std::string input = generate(target_.in(box), recipe);
    return input.size() < best.input.size() ? input : best.input;
  };
  for (std::optional<std::size_t> kept = first_kept(candidates, 0); kept;) kept = first_kept(candidates, *kept + 1);
}

void Shrinking::use_cuts() {
  polishing_left_ = kMostPolishingCuts;
  std::vector<Cut> cuts = list_cuts(best.input);
  descend(
      [&](Box&, std::size_t index) {
        return index < cuts.size() ? std::optional(apply_cut(best.input, cuts[index])) : std::nullopt;
      },
      [&] { cuts = list_cuts(best.input); });
}

// Rounds over the candidates, each going on from where it last kept one, until a whole round keeps none.
void Shrinking::descend(const Candidates& candidates, const std::function<void()>& on_change) {
  for (bool changed = true; changed;) {
    changed = false;
    for (auto kept = first_kept(candidates, 0); kept; kept = first_kept(candidates, *kept)) {
      changed = true;
      on_change();
    }
  }
}

// Makes the first candidate from `index` on that still fails the best, and returns its number. Boxes try several at
// once, but the outcome is that of trying them in order.
std::optional<std::size_t> Shrinking::first_kept(const Candidates& candidates, std::size_t index) {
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
      if (!slot.exists || work_left_ <= 0) return std::nullopt;
      const bool is_new = seen_.insert(slot.hash).second;
      note_try();
      const bool is_past_budget = slot.only_polishes && polishing_left_ == 0;
      if (slot.only_polishes && is_new && !is_past_budget) --polishing_left_;
      if (slot.kept && !is_past_budget) {
        best = std::move(*slot.kept);
        return index;
      }
      ++index;
    }
  }
  return std::nullopt;
}

Shrinking::Slot Shrinking::try_candidate(Box& box, std::optional<std::string> input) const {
  if (!input) return {};
  Slot slot{true, input->size() >= best.input.size(), std::hash<std::string>()(*input)};
  if (seen_.contains(slot.hash) || (slot.only_polishes && polishing_left_ == 0)) return slot;
  bool is_likely_valid = false;
  slot.kept = still_fails(box, std::move(*input), is_likely_valid);
  return slot;
}

// Most inputs pass, so one that is likely to be valid meets the validators only if it fails. A reference that
// fails ends that trust, as it may take long to.
std::optional<Attempt> Shrinking::still_fails(Box& box, std::string input, bool& is_likely_valid) const {
  const ProblemExecutor executor = target_.in(box);
  const TestCase test = stand_in_test(target_.problem);
  if (!is_likely_valid && validate(executor, test, input)) return std::nullopt;
  // Without a reference, it is the empty one that an interactor gets.
  std::optional<std::string> answer = best.answer;
  if (answer && target_.problem.authoring.reference) {
    ReferenceAnswer solved = ask_reference(executor, test, input);
    if (solved.kind == ReferenceAnswer::Kind::failure) is_likely_valid = false;
    if (solved.kind != ReferenceAnswer::Kind::answer) return std::nullopt;
    answer = std::move(solved.text);
  }
  Attempt tried = attempt(box, target_, std::move(input), std::move(answer));
  if (!fails_alike(tried) || (is_likely_valid && validate(executor, test, tried.input))) return std::nullopt;
  return doubt_about(box, target_, tried) ? std::nullopt : std::optional(std::move(tried));
}

// A case that is only just too slow would not fail on every machine, so it is not an improvement.
bool Shrinking::fails_alike(const Attempt& tried) const {
  const Verdict verdict = best.result.verdict;
  if (tried.result.verdict != verdict || tried.result.bad_answer != best.result.bad_answer) return false;
  if (verdict == Verdict::TLE) return tried.outcome.stopped_by != Limit::none;
  return verdict != Verdict::RTE ||
         (tried.outcome.signal == best.outcome.signal && tried.outcome.exit_code == best.outcome.exit_code);
}

void Shrinking::note_try() {
  constexpr double kWorkOfTimeout = 100;
  work_left_ -= 2 * work_of(best.input.size()) + (best.result.verdict == Verdict::TLE ? kWorkOfTimeout : 0);
  progress_.show(fmt::format("shrinking: {} left, {} tried", to_text(Bytes{best.input.size()}), seen_.size()));
}

}  // namespace gavel
