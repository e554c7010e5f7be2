#include "runner/author/search/generate.hpp"

#include <algorithm>

#include "runner/author/plan/making.hpp"
#include "runner/author/plan/reference.hpp"
#include "runner/author/plan/validators.hpp"
#include "runner/base/error.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

// Far from the seeds that people count through.
constexpr std::uint64_t kNextTry = 0x9e3779b97f4a7c15;

std::optional<std::string> reason_to_refuse(const ProblemExecutor& executor, std::string_view input) {
  const TestCase test = stand_in_test(executor.problem);
  if (has_filters(executor.problem)) {
    if (auto fault = validate(executor, test, input)) return fault;
  }
  const std::optional<ProgramSpec>& reference = executor.problem.authoring.reference;
  if (!reference || (!reference->no_answer_exit && !reference->bad_input_exit)) return std::nullopt;
  const ReferenceAnswer solved = ask_reference(executor, test, input);
  return solved.is_refusal() ? std::optional("the reference says: " + solved.text) : std::nullopt;
}

}  // namespace

// A group may have other subtasks than the one that its inputs are made for.
bool has_filters(const Problem& problem) {
  const Authoring& authoring = problem.authoring;
  return authoring.validators.size() + authoring.descriptions.size() > 1 || authoring.stand_in ||
         std::ranges::any_of(authoring.descriptions, &InputDescription::has_points);
}

JudgeError blame(const std::string& what, const Recipe& recipe, std::string_view input) {
  constexpr std::size_t kShown = 600;
  std::string message = what + (recipe.generator == nullptr ? "" : " (" + recipe.describe() + ")");
  if (!input.empty() && input.size() <= kShown) message += ". The input:\n" + std::string(trim(input));
  return JudgeError(message);
}

bool Recipe::uses(std::string_view placeholder) const {
  return std::ranges::any_of(generator->arguments,
                             [&](const std::string& word) { return contains(word, placeholder); });
}

std::string Recipe::describe() const {
  if (generator == nullptr) return "a changed input";
  return "seed " + std::to_string(seed) + (uses("{size}") ? ", size " + std::to_string(size) : "") +
         (uses("{profile}") ? ", profile " + profile : "");
}

std::string Recipe::file_stem() const {
  std::string name = profile.substr(0, 60);
  std::ranges::replace_if(name, [](char c) { return !is_digit(c) && (to_lower(c) < 'a' || to_lower(c) > 'z'); }, '_');
  return "seed" + std::to_string(seed) + "-" + name + (uses("{size}") ? "-size" + std::to_string(size) : "");
}

Arguments Recipe::arguments() const {
  return expand(generator->arguments,
                {{"seed", std::to_string(seed)}, {"size", std::to_string(size)}, {"profile", profile}});
}

Arguments Recipe::call_in_plan(const Problem& problem) const {
  const fs::path program = is_described() ? fs::path(generator->description->name) : generator->program.path;
  if (!fs::exists(program) || !lies_in(program, problem.info.folder) || !generator->program.extra_files.empty())
    return {};
  Arguments words = arguments();
  if (is_described()) words.back() = profile.ends_with("small") ? "small" : "mixed";
  if (is_described() && !problem.authoring.subtask.empty()) words.push_back(problem.authoring.subtask);
  words.insert(words.begin(),
               "generator=" + resolved(program).lexically_relative(resolved(problem.info.folder)).string());
  return words;
}

long Recipe::size_at(double share) const {
  return generator->min_size + std::lround(share * static_cast<double>(size - generator->min_size));
}

std::vector<Recipe> find_profiles(const Problem& problem, const std::string& name, std::optional<long> size) {
  std::vector<Recipe> recipes;
  std::vector<std::string> names;
  for (const Generator& generator : problem.authoring.generators) {
    for (const Generator::Profile& profile : generator.profiles) {
      names.push_back(profile.name);
      if (!name.empty() && profile.name != name) continue;
      recipes.push_back({&generator, profile.name, 0,
                         std::clamp(size.value_or(generator.max_size), generator.min_size, generator.max_size)});
    }
  }
  if (names.empty())
    throw InputError(problem.info.folder.string() +
                     ": has no generator; describe the input with --spec, or name one in generators/gavel.yaml");
  if (recipes.empty()) {
    throw InputError(problem.task.name + " has no profile '" + name + "': there are " + join(names, ", ") + "." +
                     suggestion(name, names));
  }
  return recipes;
}

std::string generate(const ProblemExecutor& executor, const Recipe& recipe) {
  if (recipe.is_described()) {
    return recipe.generator->description->generate(recipe.seed, recipe.size, recipe.profile,
                                                   executor.problem.authoring.subtask);
  }
  ToolRun run = run_tool(executor, {Role::generator, recipe.generator->program, recipe.arguments()});
  if (run.outcome.exited_with(0)) return std::move(run.output);
  throw blame("the generator " + run.ending(), recipe);
}

std::string generate_valid(const ProblemExecutor& executor, Recipe& recipe) {
  if (!recipe.is_described()) {
    std::string input = generate(executor, recipe);
    require_valid(executor, recipe, input);
    return input;
  }
  // What chance must bring about is likelier in a small input.
  constexpr int kMostTries = 300;
  constexpr int kTriesPerSize = 10;
  Recipe next = recipe;
  for (int tries = 1;; ++tries) {
    std::string input = generate(executor, next);
    const std::optional<std::string> reason = reason_to_refuse(executor, input);
    if (!reason) {
      recipe = next;
      return input;
    }
    if (tries == kMostTries) {
      throw blame(recipe.generator->description->name + " allows too much: all of " + plural(tries, "input") +
                      " were refused, the last because " + *reason,
                  recipe, input);
    }
    next.seed += kNextTry;
    if (tries % kTriesPerSize == 0) next.size = std::max(next.size * 7 / 8, std::min(recipe.size, 8L));
  }
}

void require_valid(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input) {
  if (const auto fault = validate(executor, stand_in_test(executor.problem), input)) {
    throw blame("the generator made an invalid input: " + *fault, recipe, input);
  }
}

std::string answer_for(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input) {
  return answer_in(ask_reference(executor, stand_in_test(executor.problem), input), executor, recipe, input);
}

std::string answer_in(ReferenceAnswer solved, const ProblemExecutor& executor, const Recipe& recipe,
                      std::string_view input) {
  if (solved.kind == ReferenceAnswer::Kind::answer) return std::move(solved.text);
  require_valid(executor, recipe, input);
  if (solved.kind == ReferenceAnswer::Kind::failure) throw blame("the reference " + solved.text, recipe, input);
  throw blame("the generator made an input that the reference refuses: " + solved.text, recipe, input);
}

void require_accepted(const ProblemExecutor& executor, const Recipe& recipe, std::string_view input,
                      std::string_view answer) {
  const CheckResult result = check_answer(executor, stand_in_test(executor.problem), input, answer);
  if (result.verdict == Verdict::JE) throw blame(result.message, recipe, input);
  if (result.verdict != Verdict::AC) throw blame("the reference's answer is wrong: " + result.message, recipe, input);
}

}  // namespace gavel
