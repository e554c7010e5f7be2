#include "runner/author/harden/inputs.hpp"

#include <algorithm>

#include "generator/common/random.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/base/log.hpp"
#include "runner/spec/shrink/mutate.hpp"

namespace gavel {
namespace {

constexpr std::uint64_t kFirstSmallOnes = 40;
constexpr std::array<std::uint64_t, 3> kEnough{200, 30, 8};
constexpr std::array<double, 3> kSharesOfTime{2, 1, 1};
constexpr std::array<std::size_t, 3> kMostParents{64, 16, 2};

}  // namespace

InputStream::InputStream(const Problem& problem, std::uint64_t seed)
    : problem_(problem), profiles_(find_profiles(problem, "", std::nullopt)), seed_(seed) {
  for (const TestCase& test : problem.task.tests) {
    if (fs::file_size(test.input) > kib(64).count) continue;
    std::string text = read_file(test.input, kib(64));
    seen_.insert(std::hash<std::string>()(text));
    const Size size = text.size() < 300 ? small : middling;
    if (parents_.at(size).size() < kMostParents.at(size) / 2) parents_.at(size).push_back(std::move(text));
  }
}

InputStream::Input InputStream::plan() {
  const std::lock_guard lock(mutex_);
  Input input{.recipe = profiles_[planned_ % profiles_.size()], .number = planned_};
  ++planned_;
  Random random(seed_ + input.number);
  for (const Size size : {middling, full}) {
    if (input.number >= kFirstSmallOnes &&
        spent_.at(size) / kSharesOfTime.at(size) < spent_.at(input.size) / kSharesOfTime.at(input.size))
      input.size = size;
  }
  const double chance = random.between(0, 1000) / 1000.0;
  const double rising = std::min(static_cast<double>(input.number) / kFirstSmallOnes, 1.0);
  input.recipe.seed = seed_ + input.number;
  input.recipe.size = input.recipe.size_at(input.size == full       ? 1
                                           : input.size == middling ? 0.2 + 0.6 * chance
                                                                    : 0.2 * chance * rising);
  // A changed input is likelier to be valid than a new one.
  const std::vector<std::string>& parents = parents_.at(input.size);
  if (!problem_.authoring.descriptions.empty() && !parents.empty() && input.number >= kFirstSmallOnes &&
      random.percent(refused_ > given_ / 2 ? 70 : 20)) {
    input.recipe.generator = nullptr;
    input.text = random.pick(parents);
  }
  ++tried_.at(input.size);
  return input;
}

// Returns why it is not valid, if so; an empty reason if it is not new.
std::optional<std::string> InputStream::make(const ProblemExecutor& executor, Input& input) {
  if (input.recipe.generator == nullptr) {
    input.text = spec::mutate(problem_.authoring.descriptions.front()->model(problem_.authoring.subtask), input.text,
                              input.recipe.seed)
                     .value_or("");
    if (input.text.empty()) return "";
  } else {
    try {
      input.text = generate(executor, input.recipe);
    } catch (const InputError& error) {
      if (input.number == 0) throw;
      return error.what();
    } catch (const MachineTrouble&) {
      throw;
    } catch (const JudgeError& error) {
      if (const std::lock_guard lock(mutex_); crashes_++ == 0) first_crash_ = error.what();
      return error.what();
    }
  }
  if (const std::lock_guard lock(mutex_); !seen_.insert(std::hash<std::string>()(input.text)).second) return "";
  const bool is_described = input.recipe.generator == nullptr || input.recipe.is_described();
  return is_described && !has_filters(problem_) ? std::nullopt
                                                : validate(executor, stand_in_test(problem_), input.text);
}

void InputStream::next(const ProblemExecutor& executor, const std::function<void(const Input&)>& use) {
  const Clock::time_point started = Clock::now();
  Input input = plan();
  const std::optional<std::string> refusal = make(executor, input);
  if (!refusal) use(input);
  const std::lock_guard lock(mutex_);
  spent_.at(input.size) += Clock::now() - started;
  if (refusal == "") return;
  last_new_ = std::max(last_new_, input.number);
  if (refusal) {
    ++refused_;
    refusal_ = *refusal;
    return;
  }
  ++given_;
  std::vector<std::string>& parents = parents_.at(input.size);
  const std::size_t most = kMostParents.at(input.size);
  // The tests, which are in the first half, stay.
  (parents.size() < most ? parents.emplace_back() : parents[most / 2 + given_ % (most / 2)]) = std::move(input.text);
}

std::uint64_t InputStream::count() const {
  const std::lock_guard lock(mutex_);
  return given_;
}

bool InputStream::has_given_enough() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::equal(tried_, kEnough, std::greater_equal());
}

bool InputStream::has_run_dry() const {
  constexpr std::uint64_t kMostRepeats = 5000;
  const std::lock_guard lock(mutex_);
  return planned_ > kMostRepeats + 4 * last_new_ || (given_ == 0 && crashes_ >= kFirstSmallOnes);
}

void InputStream::finish() const {
  const std::lock_guard lock(mutex_);
  if (given_ == 0 && refused_ > 0)
    throw JudgeError("no input could be tried: " + (crashes_ > 0 ? first_crash_ : refusal_));
  if (crashes_ > 0) log_warning("left out " + plural(crashes_, "input") + ", as " + first_crash_);
}

}  // namespace gavel
