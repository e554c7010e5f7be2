#include "runner/author/harden/rounds.hpp"

#include <algorithm>

#include <bit>
#include "generator/common/random.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Small cases are cheap, and spare the large ones most of the suspects.
constexpr std::uint64_t kSmallCases = 96;
constexpr std::uint64_t kRisingCases = 48;
constexpr std::uint64_t kLargestCases = 24;
constexpr std::uint64_t kOpeningCases = kSmallCases + kRisingCases + kLargestCases;
// The first rounds are short, since a slow reference is spared only from the next one on.
constexpr std::size_t kShortRound = 8;
constexpr std::size_t kRound = 64;
// In the unit of work_of(), of which a core does some hundreds in a second.
constexpr double kPatience = 4000;
constexpr double kMostWork = 60'000;
constexpr double kFewestCases = 700;

}  // namespace

double work_to_start(const Solution& solution) {
  const Language* language = solution.program->language;
  if (language == nullptr) return 5;
  return language->extra_time > Seconds() ? 100 : language->is_script() ? 5 : 1;
}

std::string kind_of_answer(std::string_view answer) {
  const std::string_view text = trim(answer);
  if (text.size() == 1 || text.starts_with("-1") || (!text.empty() && !is_digit(text[0]) && text[0] != '-'))
    return std::string(text.substr(0, std::min<std::size_t>(text.find_first_of(" \n"), 12)));
  return std::to_string(std::bit_width(text.size())) + (text.starts_with('-') ? " negative" : " digits");
}

Rounds::Rounds(const Runtime& runtime, const Problem& problem, const HuntOptions& options)
    : runtime_(runtime),
      problem_(problem),
      options_(options),
      cases_(problem, {.seed = options.seed,
                       .small = kSmallCases,
                       .rising = kRisingCases,
                       .largest = kLargestCases,
                       .programs = options.programs}) {
  for (const TestCase& test : problem.task.tests) {
    if (fs::file_size(test.input) <= kib(64).count)
      seen_.insert(std::hash<std::string>()(read_file(test.input, kib(64))));
  }
}

void Rounds::note_find() { work_at_find_ = work_; }

void Rounds::note_answer(const std::string& input, std::string_view answer) {
  constexpr std::size_t kMostKinds = 30;
  constexpr std::size_t kOfEachKind = 20;
  if (!cases_.are_described() || Bytes{input.size()} > kib(2)) return;
  const std::string kind = kind_of_answer(answer);
  if (!parents_.contains(kind) && parents_.size() == kMostKinds) return;
  std::vector<std::string>& parents = parents_[kind];
  (parents.size() < kOfEachKind ? parents.emplace_back() : parents[std::hash<std::string>()(input) % kOfEachKind]) =
      input;
}

std::string Rounds::child(std::uint64_t seed) const {
  Random random(Random(seed).next() + 2);
  const std::vector<std::string>& parents = std::next(parents_.begin(), random.below(parents_.size()))->second;
  return cases_.changed(random.pick(parents), seed);
}

bool Rounds::has_run_dry() const {
  const std::uint64_t most_repeats = cases_.are_described() ? 5000 : 200;
  return planned_ > most_repeats + 4 * last_new_;
}

bool Rounds::is_over() const {
  if (planned_ == 0) return false;
  if (is_late() || has_run_dry() || (given_ == 0 && crashed_.count >= kRisingCases)) return true;
  if (planned_ < kOpeningCases) return false;
  const bool has_enough = static_cast<double>(planned_) >= kFewestCases * options_.effort;
  return work_ >= kMostWork * options_.effort || (has_enough && work_ - work_at_find_ >= kPatience * options_.effort);
}

std::vector<Rounds::Input> Rounds::make(std::size_t count) {
  std::vector<Input> inputs(count);
  std::vector<std::pair<Skipped*, std::string>> troubles(count);
  runtime_.for_each(problem_, count, [&](const ProblemExecutor& executor, std::size_t index) {
    inputs[index].recipe = cases_.at(executor, planned_ + index).recipe;
    if (planned_ >= kOpeningCases && !parents_.empty() && index % 2 == 0) {
      inputs[index] = {child(inputs[index].recipe.seed)};
      return;
    }
    try {
      executor.box.screen([&] {
        inputs[index].text = cases_.input(executor, inputs[index].recipe);
        return true;
      });
    } catch (const InputError& error) {
      if (planned_ + index == 0 && !cases_.has_tests_to_change()) throw;
      troubles[index] = {&refused_, error.what()};
    } catch (const MachineTrouble&) {
      throw;
    } catch (const JudgeError& error) {
      troubles[index] = {&crashed_, error.what()};
    }
  });
  std::vector<Input> fresh;
  for (std::size_t index = 0; index < count; ++index, ++planned_) {
    const auto& [skipped, reason] = troubles[index];
    if (skipped != nullptr) skipped->add(reason);
    if (skipped != nullptr || !inputs[index].is_described()) work_ += 5;
    if (skipped != nullptr || !seen_.insert(std::hash<std::string>()(inputs[index].text)).second) continue;
    last_new_ = planned_;
    fresh.push_back(std::move(inputs[index]));
  }
  return fresh;
}

std::optional<std::vector<Rounds::Input>> Rounds::next() {
  if (is_over()) return std::nullopt;
  std::vector<Input> inputs = make(planned_ < kOpeningCases ? kShortRound : kRound);
  std::vector<std::optional<std::string>> faults(inputs.size());
  runtime_.for_each(problem_, inputs.size(), [&](const ProblemExecutor& executor, std::size_t index) {
    if (inputs[index].is_described() && !has_filters(problem_)) return;
    executor.box.screen([&] {
      faults[index] = validate(executor, stand_in_test(problem_), inputs[index].text);
      return true;
    });
  });
  std::vector<Input> valid;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    work_ += 2 * work_of(inputs[index].text.size());
    faults[index] ? refused_.add(*faults[index]) : valid.push_back(std::move(inputs[index]));
  }
  given_ += valid.size();
  return valid;
}

void Rounds::finish() const {
  if (given_ == 0 && refused_.count + crashed_.count > 0)
    throw JudgeError("no input could be tried: " + (crashed_.count > 0 ? crashed_ : refused_).first);
  if (crashed_.count > 0) log_warning("left out " + plural(crashed_.count, "input") + ", as " + crashed_.first);
}

}  // namespace gavel
