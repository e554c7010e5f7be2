#include "runner/author/search/cases.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

#include "generator/common/random.hpp"
#include "runner/author/search/attempt.hpp"
#include "runner/base/log.hpp"
#include "runner/base/source_files.hpp"
#include "runner/model/description.hpp"
#include "runner/program/source/lexer.hpp"
#include "runner/spec/shrink/edge.hpp"
#include "runner/spec/shrink/mutate.hpp"

namespace gavel {
namespace {

constexpr std::string_view kNearProfile = "near";
constexpr std::string_view kChangedProfile = "changed";
// An input near a test is the likeliest to be one that the statement allows.
constexpr std::uint64_t kNearestCases = 100;
// Finding an edge takes dozens of the reference's runs.
constexpr std::uint64_t kCasesPerEdge = 23;

std::vector<std::string> tests_that_fit(const Problem& problem) {
  constexpr Bytes kLargest = kib(256);
  constexpr std::size_t kMostTests = 300;
  std::set<std::string> distinct;
  for (const TestCase& test : problem.task.tests) {
    if (distinct.size() == kMostTests) break;
    if (!is_file(test.input) || fs::file_size(test.input) > kLargest.count) continue;
    std::string input = read_file(test.input, kLargest);
    if (!problem.authoring.descriptions.front()->fault_in(input, Blanks::loose, problem.authoring.subtask))
      distinct.insert(std::move(input));
  }
  std::vector<std::string> tests(distinct.begin(), distinct.end());
  std::ranges::stable_sort(tests, {}, &std::string::size);
  return tests;
}

spec::Constants constants_in(const std::vector<fs::path>& programs) {
  constexpr std::size_t kLongestWord = 20;
  std::set<std::int64_t> numbers;
  std::set<std::string> words;
  for (const fs::path& program : programs) {
    for (const SourceFile& file : read_source_files(program)) {
      for (const Token& token : tokenize(file.content, file.name.ends_with(".py") ? kPythonSyntax : kCSyntax)) {
        std::int64_t number = 0;
        if (token.kind == Token::Kind::number) std::from_chars(token.text.begin(), token.text.end(), number);
        if (number > 2) numbers.insert(number);
        const std::string_view word = token.kind == Token::Kind::literal ? token.inside() : "";
        // A format is not compared with anything.
        if (word.size() > 1 && word.size() <= kLongestWord && word.find_first_of("%\\{") == word.npos)
          words.emplace(word);
      }
    }
  }
  return {{numbers.begin(), numbers.end()}, {words.begin(), words.end()}};
}

}  // namespace

Cases::Cases(const Problem& problem, const CaseOptions& options) : problem_(problem), options_(options) {
  const bool names_own =
      std::ranges::count(std::array{kNearProfile, kChangedProfile, kEdgeProfile, kBeyondProfile}, options.profile) > 0;
  const bool has_namesake = std::ranges::any_of(problem.authoring.generators, [&](const Generator& generator) {
    return std::ranges::count(generator.profiles, options.profile, &Generator::Profile::name) > 0;
  });
  generated_ = find_profiles(problem, names_own && !has_namesake ? "" : options.profile, options.size);
  profiles_ = generated_;
  if (!has_namesake && std::ranges::any_of(generated_, &Recipe::is_described)) add_changed_profiles(options);
  if (options.profile.empty()) return;
  std::erase_if(profiles_, [&](const Recipe& recipe) { return recipe.profile != options.profile; });
  if (profiles_.empty()) find_profiles(problem, options.profile, options.size);
  generated_ = profiles_;
  nearest_.reset();
  edge_.reset();
}

void Cases::add_changed_profiles(const CaseOptions& options) {
  constexpr long kLargestSize = 100;
  tests_ = tests_that_fit(problem_);
  constants_ = constants_in(options.programs);
  if (options.profile == kBeyondProfile) profiles_ = {own_profile(options.profile, kLargestSize, options.size)};
  profiles_.push_back(own_profile(std::string(kChangedProfile), kLargestSize, options.size));
  if (problem_.authoring.reference && runner_of(problem_.task).has_one_output()) {
    edge_ = own_profile(std::string(kEdgeProfile), kLargestSize, options.size);
    if (options.profile == kEdgeProfile) profiles_ = {*edge_};
  }
  // A test may be larger than the user wants.
  if (tests_.empty() || (!may_reach_limits() && options.profile != kNearProfile)) return;
  // Its size is the number of the test.
  const Recipe near =
      own_profile(std::string(kNearProfile), std::ssize(tests_), options.profile.empty() ? std::nullopt : options.size);
  profiles_.push_back(near);
  if (problem_.authoring.descriptions.front()->kind != InputDescription::Kind::draft) return;
  nearest_ = near;
  profiles_.insert(profiles_.begin() + 1, near);
}

Recipe Cases::own_profile(const std::string& name, long largest_size, std::optional<long> size) {
  const Generator& generator = generators_.emplace_back(Generator{.arguments = {"{seed}", "{size}", "{profile}"},
                                                                  .max_size = largest_size,
                                                                  .description = problem_.authoring.descriptions[0]});
  return {&generator, name, 0, std::clamp(size.value_or(largest_size), 1L, largest_size)};
}

bool Cases::are_described() const { return std::ranges::all_of(profiles_, &Recipe::is_described); }

bool Cases::may_reach_limits() const {
  return std::ranges::all_of(generated_, [](const Recipe& one) { return one.size == one.generator->max_size; });
}

// A band whose inputs are long gets fewer cases.
void Cases::weigh_bands(const ProblemExecutor& executor) const {
  std::size_t longest = 0;
  Recipe sample = generated_.front();
  const Recipe largest = sample;
  for (std::size_t band = 0; band < kBands.size(); ++band) {
    sample.seed = band;
    sample.size = largest.size_at(kBands.at(band).to);
    try {
      if (sample.uses("{size}")) longest = std::max(longest, input(executor, sample).size());
    } catch (const std::runtime_error& error) {
      log_debug(error.what());  // it will show again in a case
    }
    chances_.at(band) = kBands.at(band).work / work_of(longest);
  }
  std::partial_sum(chances_.begin(), chances_.end(), chances_.begin());
}

Cases::Case Cases::at(const ProblemExecutor& executor, std::uint64_t index) const {
  const std::uint64_t seed = options_.seed + index;
  Random random(Random(seed).next());
  const auto fraction = [&] { return random.between(0, 999'999) / 1e6; };
  const bool starts_near = nearest_ && !options_.small;
  const std::uint64_t first = options_.small.value_or(starts_near ? kNearestCases : 0);

  Case made{profiles_[index % profiles_.size()]};
  double share = 0;
  if (index < first) {
    if (starts_near) made.recipe = *nearest_;
    share = fraction() * (made.recipe.profile == kNearProfile ? 1 : 0.2);
  } else if (index - first < options_.rising + options_.largest) {
    made.recipe = generated_[index % generated_.size()];
    const auto step = static_cast<double>(index - first);
    share = index - first < options_.rising ? step / static_cast<double>(options_.rising) : 1;
  } else {
    std::call_once(is_weighed_, [&] { weigh_bands(executor); });
    const Band& band = kBands.at(std::ranges::upper_bound(chances_, fraction() * chances_.back()) - chances_.begin());
    share = made.recipe.profile == kNearProfile ? fraction() : std::lerp(band.from, band.to, fraction());
  }
  const bool is_rising = index >= first && index - first < options_.rising + options_.largest;
  if (edge_ && !is_rising && index % kCasesPerEdge == kCasesPerEdge - 1) {
    made.recipe = *edge_;
    share = 0.2 * fraction();
  }
  made.recipe.seed = seed;
  made.recipe.size = made.recipe.size_at(share);
  while (made.band + 1 < kBands.size() && share >= kBands.at(made.band).to) ++made.band;
  return made;
}

const spec::Description& Cases::model() const {
  return problem_.authoring.descriptions.front()->model(problem_.authoring.subtask);
}

std::string Cases::changed(std::string input, std::uint64_t seed) const {
  Random random(Random(seed).next());
  const int changes = random.pick({1, 1, 2, 3});
  for (int change = 0; change < changes; ++change)
    input = spec::nudge(model(), input, constants_, random.next()).value_or(input);
  return input;
}

std::string Cases::input_at_edge(const ProblemExecutor& executor, Recipe recipe) const {
  recipe.profile = "mixed";
  std::string input = generate(executor, recipe);
  ProblemExecutor hasty = executor;
  hasty.times.tool = problem_.task.limits.time.value() / 4;
  const auto answer_to = [&](const std::string& text) {
    ReferenceAnswer solved = ask_reference(hasty, stand_in_test(problem_), text);
    return solved.kind == ReferenceAnswer::Kind::answer ? std::optional(std::move(solved.text)) : std::nullopt;
  };
  return spec::at_edge(model(), input, answer_to, recipe.seed).value_or(input);
}

std::string Cases::input(const ProblemExecutor& executor, const Recipe& recipe) const {
  const auto is_its = [&](const Generator& own) { return &own == recipe.generator; };
  if (std::ranges::none_of(generators_, is_its)) return generate(executor, recipe);
  if (recipe.profile == kNearProfile) return changed(tests_.at(recipe.size - 1), recipe.seed);
  if (recipe.profile == kEdgeProfile) return input_at_edge(executor, recipe);
  Random random(Random(recipe.seed).next() + 1);
  const bool is_beyond = recipe.profile == kBeyondProfile;
  if (is_beyond && !tests_.empty() && random.percent(50)) return changed(random.pick(tests_), recipe.seed);
  Recipe plain = recipe;
  plain.profile = random.percent(50) ? "mixed" : "small";
  return is_beyond ? generate(executor, plain) : changed(generate(executor, plain), recipe.seed);
}

}  // namespace gavel
