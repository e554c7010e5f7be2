#include "runner/author/search/shrink.hpp"

#include <algorithm>

#include "runner/author/plan/reference.hpp"
#include "runner/author/search/shrinking.hpp"
#include "runner/base/log.hpp"
#include "runner/model/description.hpp"
#include "runner/spec/draft/draft.hpp"
#include "runner/spec/language/parse.hpp"

namespace gavel {
namespace {

// Cuts alone make short work of an input up to this size.
constexpr Bytes kSmallEnoughToCut{32};
// If a guess at the structure leaves more, it may have been wrong, and cuts may do better.
constexpr std::size_t kFewTokens = 10;

// From the failing input, with more from its generator or else the problem's short tests.
std::optional<spec::Description> guess_structure(const StressTarget& target, const FailedCase& found,
                                                 const std::string& input, Clock::time_point until) {
  constexpr std::size_t kSamples = 10;
  std::vector<std::string> samples{input};
  Recipe recipe = found.recipe;
  while (recipe.generator != nullptr && samples.size() < kSamples && Clock::now() < until) {
    ++recipe.seed;
    samples.push_back(generate(target.in(target.runtime.sandbox.box()), recipe));
  }
  for (const TestCase& test : target.problem.task.tests) {
    if (samples.size() == kSamples) break;
    if (is_file(test.input) && fs::file_size(test.input) <= mib(1).count)
      samples.push_back(read_file(test.input, mib(1)));
  }
  const std::optional<spec::Draft> draft = spec::draft({samples.begin(), samples.end()});
  return draft ? std::optional(spec::parse_spec(draft->from_one)) : std::nullopt;
}

// Adds the name of each method to `methods` as it starts.
void shrink_under_validators(Shrinking& shrinking, const StressTarget& target, const std::vector<Recipe>& profiles,
                             const FailedCase& found, Clock::time_point deadline, std::vector<std::string>& methods) {
  // The other methods gain the most, so a slow generator must not use up their time.
  const Clock::time_point third = Clock::now() + (deadline - Clock::now()) / 3;
  if (found.recipe.generator != nullptr && Bytes{shrinking.best.input.size()} > kib(4)) {
    methods.emplace_back(found.recipe.uses("{size}") ? "smaller generator sizes" : "other seeds");
    shrinking.use_smaller_sizes(profiles, found.recipe, third);
  }
  if (Bytes{shrinking.best.input.size()} > kSmallEnoughToCut) {
    if (const auto structure = guess_structure(target, found, shrinking.best.input, third)) {
      methods.emplace_back("the input's structure");
      shrinking.use_description(*structure);
      if (split_words(shrinking.best.input).size() <= kFewTokens && Bytes{shrinking.best.input.size()} <= kib(1))
        return;
    }
  }
  methods.emplace_back("cuts of lines and tokens");
  shrinking.use_cuts();
}

Shrunk shrink_once(const StressTarget& target, const std::vector<Recipe>& profiles, const FailedCase& found,
                   Clock::time_point deadline, double work) {
  const Problem& problem = target.problem;
  Shrinking shrinking(target, found.attempt, deadline, work);
  std::vector<std::string> methods;
  bool is_unguided = false;
  try {
    if (problem.authoring.shrinker) {
      methods = {"the problem's shrinker"};
      shrinking.use_shrinker();
    } else if (!problem.authoring.descriptions.empty()) {
      methods = {"the description"};
      shrinking.use_description(problem.authoring.descriptions.front()->model(problem.authoring.subtask));
    } else if (!problem.authoring.validators.empty()) {
      shrink_under_validators(shrinking, target, profiles, found, deadline, methods);
    } else {
      is_unguided = true;
      if (found.recipe.generator != nullptr) {
        methods = {found.recipe.uses("{size}") ? "smaller generator sizes" : "other seeds"};
        shrinking.use_smaller_sizes(profiles, found.recipe, deadline);
      }
    }
  } catch (const JudgeError& error) {
    log_warning(std::string("shrinking ended early: ") + error.what());
  }
  return {std::move(shrinking.best), join(methods, ", and "), shrinking.out_of_time(), is_unguided};
}

// The reference was too slow for the input that was found, but may not be for the shrunk one. If it refuses that, the
// one that was found stands.
void add_answer(const StressTarget& target, const Attempt& found, Attempt& shrunk) {
  if (shrunk.answer || !target.problem.authoring.reference || shrunk.input == found.input) return;
  ReferenceAnswer solved = ask_reference(with_hasty_reference(target.in(target.runtime.sandbox.box())),
                                         stand_in_test(target.problem), shrunk.input);
  if (solved.kind == ReferenceAnswer::Kind::answer) shrunk.answer = std::move(solved.text);
  if (solved.is_refusal()) shrunk = found;
}

// A program that runs out of time on a tiny input is most likely in an endless loop. Then a tenth of the limit shows
// the same at a tenth of the cost, and only the result needs the full limit.
std::optional<Shrunk> shrink_endless_loop(const StressTarget& target, const std::vector<Recipe>& profiles,
                                          const FailedCase& found, Clock::time_point deadline, double work) {
  if (found.attempt.result.verdict != Verdict::TLE || found.attempt.input.size() > kib(2).count) return std::nullopt;
  const Seconds limit = target.problem.task.limits.time.value();
  StressTarget hasty = target;
  hasty.times.solution = std::min(limit, std::max(limit / 10, Seconds(0.1)));
  Shrunk shrunk = shrink_once(hasty, profiles, found, deadline, work);
  shrunk.failure = attempt(target.runtime.sandbox.box(), target, shrunk.failure.input, shrunk.failure.answer);
  if (shrunk.failure.result.verdict != Verdict::TLE || shrunk.failure.outcome.stopped_by == Limit::none) {
    return std::nullopt;
  }
  return shrunk;
}

}  // namespace

Shrunk shrink(const StressTarget& target, const std::vector<Recipe>& profiles, const FailedCase& found, Seconds time,
              double work) {
  const Clock::time_point started = Clock::now();
  // A reference may search for very long on a cut input that has no answer.
  const StressTarget bounded = target.with_tool_time(std::max(5 * target.problem.task.limits.time.value(), Seconds(5)));
  std::optional<Shrunk> shrunk = shrink_endless_loop(bounded, profiles, found, deadline_in(time / 2, started), work);
  if (!shrunk) shrunk = shrink_once(bounded, profiles, found, deadline_in(time, started), work);
  add_answer(target, found.attempt, shrunk->failure);
  shrunk->time = Clock::now() - started;
  return std::move(*shrunk);
}

}  // namespace gavel
