#include "runner/engine/gen.hpp"

#include <fmt/core.h>

#include <atomic>

#include "runner/base/log.hpp"
#include "runner/export/test_set.hpp"
#include "runner/search/generate.hpp"

namespace gavel {
namespace {

// A single input is small enough to read.
constexpr double kUsualShare = 0.2;

std::vector<Recipe> chosen_profiles(const Problem& problem, const GenOptions& options) {
  std::vector<Recipe> profiles = find_profiles(problem, options.profile, options.size);
  const Generator& generator = *profiles.front().generator;
  if (options.size && *options.size < generator.min_size) {
    throw InputError(fmt::format("--size takes {} to {} for {}", generator.min_size, generator.max_size, problem.name));
  }
  if (options.size && *options.size > generator.max_size) {
    log_warning(fmt::format("size {} already reaches the limits of {}, and is used", generator.max_size, problem.name));
  }
  return profiles;
}

Recipe recipe_in_set(const std::vector<Recipe>& profiles, const GenOptions& options, std::size_t index,
                     std::size_t count) {
  Recipe recipe = profiles[index % profiles.size()];
  recipe.seed = options.seed + index;
  if (options.size) return recipe;
  recipe.size = recipe.size_at(count == 1 ? kUsualShare : static_cast<double>(index) / static_cast<double>(count - 1));
  return recipe;
}

}  // namespace

std::string gen(const Engine& engine, const ReadyProblem& problem, const GenOptions& options) {
  Recipe recipe = recipe_in_set(chosen_profiles(*problem, options), options, 0, 1);
  return generate_valid(engine.runtime().executor(*problem), recipe);
}

void gen_tests(const Engine& engine, const ReadyProblem& problem, const GenOptions& options, std::size_t count,
               const fs::path& folder) {
  const std::vector<Recipe> profiles = chosen_profiles(*problem, options);
  require_one_output(*problem, "gen --out");
  if (!problem->reference) throw InputError("--out needs a reference solution to make the answers: give --reference");
  TestSet tests(*problem, folder);

  const Progress progress(engine.runtime().observer);
  std::atomic<std::size_t> done = 0;
  engine.runtime().for_each(*problem, count, [&](const Executor& executor, std::size_t index) {
    Recipe recipe = recipe_in_set(profiles, options, index, count);
    const std::string name = recipe.file_stem();
    const std::string input = generate_valid(executor, recipe);
    const std::string answer = answer_for(executor, recipe, input);
    require_accepted(executor, recipe, input, answer);
    tests.add(name, input, answer, recipe.call_in_plan(*problem));
    const std::size_t written = ++done;
    progress.show(static_cast<double>(written) / static_cast<double>(count), fmt::format("{}/{}", written, count));
  });
  tests.finish();
}

}  // namespace gavel
