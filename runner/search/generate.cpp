#include "runner/search/generate.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/execute/test_run.hpp"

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
  for (const Generator& generator : problem.workshop.generators) {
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

std::string generate(Box& box, Tools& tools, const Problem& problem, const Recipe& recipe) {
  const Program& program = tools.get(box, problem, recipe.generator->program, "generator");
  const Arguments arguments = expand(
      recipe.generator->arguments,
      {{"seed", std::to_string(recipe.seed)}, {"size", std::to_string(recipe.size)}, {"profile", recipe.profile}});
  const Command command = tool_command(problem, program, arguments, box.fresh_scratch());
  ToolRun run = run_on_text(box, command, "");
  if (run.outcome.exited_with(0)) return std::move(run.output);
  run.outcome.errors = program.without_folder(run.outcome.errors);
  blame("the generator " + describe_ending(run.outcome, command.limits), recipe);
}

void require_valid(Box& box, Tools& tools, const Problem& problem, const Recipe& recipe, std::string_view input) {
  if (const auto fault = validate(box, tools, problem, stand_in_test(problem), input)) {
    blame("the generator made an invalid input: " + *fault, recipe, input);
  }
}

std::string answer_for(Box& box, Tools& tools, const Problem& problem, const Recipe& recipe, std::string_view input) {
  ReferenceAnswer solved = solve(box, tools, problem, stand_in_test(problem), input);
  if (solved.kind == ReferenceAnswer::Kind::answer) return std::move(solved.text);
  require_valid(box, tools, problem, recipe, input);
  if (solved.kind == ReferenceAnswer::Kind::failure) blame("the reference " + solved.text, recipe, input);
  blame("the generator made an input that the reference refuses: " + solved.text, recipe, input);
}

CheckResult check_answer(Box& box, Tools& tools, const Problem& problem, std::string_view input,
                         std::string_view answer) {
  if (problem.checkers.empty()) return {};
  const TestCase test = stand_in_test(problem);
  const Fd input_file = sealed_file(input);
  const Fd answer_file = sealed_file(answer);
  CheckResult checked =
      check_output(box, {tools, problem, test, input_file.get(), answer_file.get()}, answer_file.get());
  if (checked.verdict == Verdict::WA) award_points(problem, test, checked);
  return checked;
}

void require_accepted(Box& box, Tools& tools, const Problem& problem, const Recipe& recipe, std::string_view input,
                      std::string_view answer) {
  const CheckResult checked = check_answer(box, tools, problem, input, answer);
  if (checked.verdict == Verdict::JE) blame(checked.message, recipe, input);
  if (checked.verdict != Verdict::AC) blame("the reference's answer is wrong: " + checked.message, recipe, input);
}

}  // namespace gavel
