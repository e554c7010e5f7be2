#include "runner/engine/stress.hpp"

#include "runner/base/hash.hpp"
#include "runner/export/test_set.hpp"

namespace gavel {
namespace {

SolutionSource source_to_stress(const Problem& problem, const fs::path& path, const Languages& languages) {
  if (!is_folder(path) && languages.of_file(path) == nullptr) {
    open_file(path);
    throw InputError(path.string() + ": not a source file in a known language");
  }
  SolutionSource source = solution_source(problem, {.location = path, .snapshot = take_snapshot(path)}, languages);
  if (!source.refusal.empty()) throw InputError(path.string() + ": " + source.refusal);
  return source;
}

// Builds the submission and the programs around it side by side, before the search's clock starts.
Solution build_all(const Runtime& runtime, const Problem& problem, const std::vector<Recipe>& profiles,
                   const fs::path& path) {
  const SolutionSource source = source_to_stress(problem, path, runtime.languages());
  std::vector<std::pair<Role, const ProgramSpec*>> tools;
  tools.reserve(profiles.size());
  for (const Recipe& recipe : profiles) tools.emplace_back(Role::generator, &recipe.generator->program);
  for_each_program(problem, [&](Role role, const ProgramSpec& program) {
    const bool takes_part = role != Role::grader && role != Role::visualizer;
    // Only trying the reference out shows whether it is built with the driver.
    const bool undecided = role == Role::reference && !problem.drivers.empty();
    if (takes_part && !undecided && role != Role::generator) tools.emplace_back(role, &program);
  });

  const Progress progress(runtime.observer);
  progress.show("compiling");
  Build build;
  runtime.for_each(problem, tools.size() + 1, [&](const Executor& executor, std::size_t index) {
    if (index > 0) {
      runtime.tools.get(executor.box, problem, tools[index - 1].first, *tools[index - 1].second);
    } else {
      build = build_solution(executor, source);
      if (!build.program) throw InputError(path.string() + " does not compile: " + build.error);
    }
  });
  return {build.program, source.profile};
}

}  // namespace

Problem problem_without_files() {
  return {.name = "stress", .loader = "plain", .limits = {.time = Seconds(1), .memory = mib(256)}};
}

void require_stress_possible(const Problem& problem, const StressOptions& options) {
  require_one_output(problem, "stress");
  if (!problem.reference) throw InputError(problem.folder.string() + ": has no reference solution; give --reference");
  find_profiles(problem, options.profile, options.size);
  if (!options.out.empty()) open_test_set(options.out);
}

StressResult stress(const Engine& engine, const ReadyProblem& problem, const StressOptions& options) {
  require_stress_possible(*problem, options);
  const SearchOptions search_options{find_profiles(*problem, options.profile, options.size), options.seed, options.time,
                                     options.most_cases};
  const Solution solution = build_all(engine.runtime(), *problem, search_options.profiles, options.submission);
  const StressTarget target{engine.runtime(), *problem, solution};
  StressResult result{search(target, search_options)};
  if (result.found.failure) result.shrunk = shrink(target, search_options, result.found, options.shrink_time);
  return result;
}

fs::path save_case(const ReadyProblem& problem, const Attempt& failure, const fs::path& folder) {
  open_test_set(folder);
  add_problem_settings(folder, *problem);
  return add_test(folder, "stress-" + sha256(failure.input).substr(0, 8), failure.input, failure.answer);
}

}  // namespace gavel
