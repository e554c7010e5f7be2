#include <fmt/core.h>

#include <atomic>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/solve.hpp"
#include "runner/export/test_set.hpp"
#include "runner/search/generate.hpp"

namespace gavel::cli {
namespace {

// Without --size, a single input is small enough to read.
constexpr double kUsualShare = 0.2;

std::vector<Recipe> chosen_profiles(const Problem& problem, const Invocation& invocation) {
  const std::optional<long> size = invocation.whole("size", 0, INT64_MAX);
  std::vector<Recipe> profiles = find_profiles(problem, invocation.text("profile"), size);
  const Generator& generator = *profiles.front().generator;
  if (size && *size < generator.min_size) {
    throw InputError(fmt::format("--size takes {} to {} for {}", generator.min_size, generator.max_size, problem.name));
  }
  if (size && *size > generator.max_size) {
    log_warning(fmt::format("size {} already reaches the limits of {}, and is used", generator.max_size, problem.name));
  }
  return profiles;
}

void write_set(const Invocation& invocation, const Problem& problem, const std::vector<Recipe>& profiles,
               std::uint64_t seed) {
  require_batch(problem, "gen --out");
  const fs::path folder = invocation.text("out");
  const std::size_t count = invocation.whole("count", 1, 100'000).value_or(1);
  open_test_set(folder);
  Engine engine(invocation, {&problem, 1}, std::min(job_count(invocation), count));
  add_problem_settings(folder, problem);
  StatusLine status;
  std::atomic<std::size_t> done = 0;
  engine.sandbox.for_each(count, [&](Box& box, std::size_t index) {
    Recipe recipe = profiles[index % profiles.size()];
    recipe.seed = seed + index;
    if (!invocation.has("size")) {
      recipe.size =
          recipe.size_at(count == 1 ? kUsualShare : static_cast<double>(index) / static_cast<double>(count - 1));
    }
    const std::string input = generate(box, engine.tools, problem, recipe);
    require_valid(box, engine.tools, problem, recipe, input);
    const std::string answer = answer_for(box, engine.tools, problem, recipe, input);
    require_accepted(box, engine.tools, problem, recipe, input, answer);
    add_test(folder, recipe.file_stem(), input, answer);
    const std::size_t written = ++done;
    status.show_bar(static_cast<double>(written) / static_cast<double>(count), fmt::format("{}/{}", written, count));
  });
  log_note("wrote " + plural(count, "test") + " to " + folder.string());
}

ExitCode run_gen(const Invocation& invocation) {
  const Problem problem = open_problem(invocation.operands[0], invocation);
  const std::vector<Recipe> profiles = chosen_profiles(problem, invocation);
  const std::optional<std::uint64_t> seed = invocation.whole("seed", 0, UINT64_MAX);
  if (!seed) throw InputError("gavel gen needs --seed N: the same seed always gives the same input");
  if (invocation.has("count") && !invocation.has("out"))
    throw InputError("--count needs --out DIR to write the tests to");
  if (invocation.has("out")) {
    write_set(invocation, problem, profiles, *seed);
    return kDone;
  }

  Recipe recipe = profiles.front();
  recipe.seed = *seed;
  if (!invocation.has("size")) recipe.size = recipe.size_at(kUsualShare);
  Engine engine(invocation, {&problem, 1}, 1);
  const std::string input = generate(engine.sandbox.box(), engine.tools, problem, recipe);
  require_valid(engine.sandbox.box(), engine.tools, problem, recipe, input);
  std::cout << input;
  return kDone;
}

}  // namespace

Subcommand gen_command() {
  return {.name = "gen",
          .operands = "PROBLEM --seed N",
          .fewest_operands = 1,
          .most_operands = 1,
          .summary = "generate an input, or a set of tests",
          .description =
              "Prints one valid input. With --out, writes inputs and answers to a folder that 'gavel grade'\n"
              "takes as a problem; its tests go through all profiles and from the smallest size to the\n"
              "largest, unless those are given. 'gavel list' shows the profiles and sizes.",
          .examples = {"gavel gen pusher --seed 7 --size 10", "gavel gen sokoban --seed 1 --count 20 --out my_tests"},
          .options = Options{{"seed", "N", "the same seed gives the same bytes"},
                             {"size", "N", "from the smallest legal input to the limits (default: a fifth of the way)"},
                             {"profile", "NAME", "the kind of input (default: the first)"},
                             {"count", "N", "how many tests to write, with seeds counting up"},
                             {"out", "DIR", "the folder for them"}} +
                     jobs_option() + comparison_options() + engine_options(),
          .run = run_gen};
}

}  // namespace gavel::cli
