#include "runner/engine/gen.hpp"

#include <fmt/core.h>

#include <atomic>

#include "runner/author/export/test_set.hpp"
#include "runner/author/search/generate.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/judge/execute/foreign_text.hpp"

namespace gavel {
namespace {

// A single input is small enough to read.
constexpr double kUsualShare = 0.2;

std::vector<Recipe> chosen_profiles(const Problem& problem, const GenRequest& request) {
  std::vector<Recipe> profiles = find_profiles(problem, request.profile, request.size);
  const Generator& generator = *profiles.front().generator;
  if (request.size && *request.size < generator.min_size) {
    throw InputError(
        fmt::format("--size takes {} to {} for {}", generator.min_size, generator.max_size, problem.task.name));
  }
  if (request.size && *request.size > generator.max_size) {
    log_warning(
        fmt::format("size {} already reaches the limits of {}, and is used", generator.max_size, problem.task.name));
  }
  return profiles;
}

Recipe recipe_in_set(const std::vector<Recipe>& profiles, const GenRequest& request, std::size_t index,
                     std::size_t count) {
  Recipe recipe = profiles[index % profiles.size()];
  recipe.seed = request.seed + index;
  if (request.size) return recipe;
  recipe.size = recipe.size_at(count == 1 ? kUsualShare : static_cast<double>(index) / static_cast<double>(count - 1));
  return recipe;
}

void gen_tests(const Runtime& runtime, const Problem& problem, const GenRequest& request) {
  const std::size_t count = request.count;
  const std::vector<Recipe> profiles = chosen_profiles(problem, request);
  require_one_output(problem, "gen --out");
  if (!problem.authoring.reference)
    throw InputError("--out needs a reference solution to make the answers: give --reference");
  TestSet tests(problem, request.out);

  const Progress progress(runtime.observer);
  std::atomic<std::size_t> done = 0;
  runtime.for_each(problem, count, [&](const ProblemExecutor& executor, std::size_t index) {
    Recipe recipe = recipe_in_set(profiles, request, index, count);
    const std::string name = recipe.file_stem();
    const std::string input = generate_valid(executor, recipe);
    const std::string answer = answer_for(executor, recipe, input);
    require_sure_reading(*problem.authoring.reference, answer, runtime.languages());
    require_accepted(executor, recipe, input, answer);
    tests.add(name, input, answer, recipe.call_in_plan(problem));
    const std::size_t written = ++done;
    progress.show(static_cast<double>(written) / static_cast<double>(count), fmt::format("{}/{}", written, count));
  });
  tests.finish();
}

}  // namespace

std::string gen(const GenRequest& request, Observer& observer) {
  ProblemRequest asked = request.problem;
  asked.overrides.destination = request.out;
  const Problem opened = open_problem(asked, "gen");
  const Engine engine(request.engine.with_at_most(request.count), {&opened, 1}, asked.files(), observer);
  const ReadyProblem problem = prepare(engine, opened, kOnlyPrograms);
  if (!request.out.empty()) {
    gen_tests(engine.runtime(), *problem, request);
    return {};
  }
  Recipe recipe = recipe_in_set(chosen_profiles(*problem, request), request, 0, 1);
  return generate_valid(engine.runtime().executor(*problem), recipe);
}

}  // namespace gavel
