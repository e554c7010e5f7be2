#include "runner/search/generate.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/execute/checker.hpp"
#include "runner/execute/reference.hpp"
#include "runner/execute/validators.hpp"

namespace gavel {
namespace {

[[noreturn]] void blame(const std::string& what, const Recipe& recipe, std::string_view input = {}) {
  constexpr std::size_t kShown = 600;
  std::string message = what + " (" + recipe.describe() + ")";
  if (!input.empty() && input.size() <= kShown) message += ". The input:\n" + std::string(trim(input));
  throw JudgeError(message);
}

}  // namespace

bool Recipe::uses(std::string_view placeholder) const {
  return std::ranges::any_of(generator->arguments,
                             [&](const std::string& word) { return contains(word, placeholder); });
}

std::string Recipe::describe() const {
  return "seed " + std::to_string(seed) + (uses("{size}") ? ", size " + std::to_string(size) : "") +
         (uses("{profile}") ? ", profile " + profile : "");
}

std::string Recipe::file_stem() const {
  std::string name = profile.substr(0, 60);
  std::ranges::replace_if(name, [](char c) { return !is_digit(c) && (to_lower(c) < 'a' || to_lower(c) > 'z'); }, '_');
  return "seed" + std::to_string(seed) + "-" + name + (uses("{size}") ? "-size" + std::to_string(size) : "");
}

long Recipe::size_at(double share) const {
  return generator->min_size + std::lround(share * static_cast<double>(size - generator->min_size));
}

std::vector<Recipe> find_profiles(const Problem& problem, const std::string& name, std::optional<long> size) {
  std::vector<Recipe> recipes;
  std::vector<std::string> names;
  for (const Generator& generator : problem.generators) {
    for (const Generator::Profile& profile : generator.profiles) {
      names.push_back(profile.name);
      if (!name.empty() && profile.name != name) continue;
      recipes.push_back({&generator, profile.name, 0,
                         std::clamp(size.value_or(generator.max_size), generator.min_size, generator.max_size)});
    }
  }
  if (names.empty())
    throw InputError(problem.folder.string() + ": has no generator; name one in generators/gavel.yaml");
  if (recipes.empty()) {
    throw InputError(problem.name + " has no profile '" + name + "': there are " + join(names, ", ") + "." +
                     suggestion(name, names));
  }
  return recipes;
}

std::string generate(const Executor& executor, const Recipe& recipe) {
  const Arguments arguments = expand(
      recipe.generator->arguments,
      {{"seed", std::to_string(recipe.seed)}, {"size", std::to_string(recipe.size)}, {"profile", recipe.profile}});
  ToolRun run = run_tool(executor, {Role::generator, recipe.generator->program, arguments});
  if (run.outcome.exited_with(0)) return std::move(run.output);
  blame("the generator " + run.ending(), recipe);
}

void require_valid(const Executor& executor, const Recipe& recipe, std::string_view input) {
  if (const auto fault = validate(executor, stand_in_test(executor.problem), input)) {
    blame("the generator made an invalid input: " + *fault, recipe, input);
  }
}

std::string answer_for(const Executor& executor, const Recipe& recipe, std::string_view input) {
  ReferenceAnswer solved = ask_reference(executor, stand_in_test(executor.problem), input);
  if (solved.kind == ReferenceAnswer::Kind::answer) return std::move(solved.text);
  require_valid(executor, recipe, input);
  if (solved.kind == ReferenceAnswer::Kind::failure) blame("the reference " + solved.text, recipe, input);
  blame("the generator made an input that the reference refuses: " + solved.text, recipe, input);
}

CheckResult check_answer(const Executor& executor, std::string_view input, std::string_view answer) {
  if (executor.problem.checkers.empty()) return {};
  const TestCase settings = stand_in_test(executor.problem);
  const OpenTest test = test_from_text(settings, input, answer);
  return right_or_wrong(executor, test, test.answer.get());
}

void require_accepted(const Executor& executor, const Recipe& recipe, std::string_view input, std::string_view answer) {
  const CheckResult result = check_answer(executor, input, answer);
  if (result.verdict == Verdict::JE) blame(result.message, recipe, input);
  if (result.verdict != Verdict::AC) blame("the reference's answer is wrong: " + result.message, recipe, input);
}

}  // namespace gavel
