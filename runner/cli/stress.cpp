#include <fmt/core.h>

#include <cerrno>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/solve.hpp"
#include "runner/export/test_set.hpp"
#include "runner/report/counterexample.hpp"
#include "runner/search/shrink.hpp"

namespace gavel::cli {
namespace {

constexpr double kUsualSeconds = 20;
constexpr double kUsualShrinkSeconds = 30;

ProgramSpec named_program(const std::string& path) {
  if (!is_folder(path)) open_file(path);
  return {.path = path, .binary = is_executable(path) ? path : ""};
}

Problem problem_for(const Invocation& invocation) {
  Problem problem{.name = "stress", .limits = {.time = Seconds(1), .memory = mib(256)}};
  if (invocation.operands.size() == 2) {
    problem = open_problem(invocation.operands[0], invocation);
    require_batch(problem, "stress");
  } else if (invocation.has("generator") && invocation.has("reference")) {
    adjust_problem(problem, invocation);
  } else {
    throw InputError("name a PROBLEM before the submission, or give both --generator and --reference");
  }
  Workshop& workshop = problem.workshop;
  if (invocation.has("generator")) {
    workshop.generators = {{.program = named_program(invocation.text("generator")), .profiles = {{"generator", ""}}}};
  }
  if (invocation.has("reference")) {
    workshop.reference = named_program(invocation.text("reference"));
    workshop.no_answer_exit = workshop.reference_bad_input_exit = std::nullopt;
  }
  if (invocation.has("validator")) {
    problem.validators = {named_program(invocation.text("validator"))};
    problem.validators.front().convention = Convention::either;
  }
  if (!workshop.reference) throw InputError(problem.folder.string() + ": has no reference solution; give --reference");
  return problem;
}

// Builds the submission and the programs around it side by side, before the search's clock starts.
Solution build_all(Engine& engine, const Problem& problem, const std::vector<Recipe>& profiles,
                   const std::string& path) {
  std::vector<std::pair<const ProgramSpec*, const char*>> tools{{&*problem.workshop.reference, "reference"}};
  for (const Recipe& recipe : profiles) tools.emplace_back(&recipe.generator->program, "generator");
  for (const ProgramSpec& checker : problem.checkers) tools.emplace_back(&checker, "checker");
  for (const ProgramSpec& validator : problem.validators) tools.emplace_back(&validator, "input validator");
  if (problem.workshop.shrinker) tools.emplace_back(&*problem.workshop.shrinker, "shrinker");

  if (!is_folder(path) && engine.builder.languages().of_file(path) == nullptr) {
    open_file(path);
    throw InputError(path + ": not a source file in a known language");
  }
  const SolutionSource prepared =
      prepare_submission(problem, {.location = path, .snapshot = take_snapshot(path)}, engine.builder.languages());
  if (!prepared.refusal.empty()) throw InputError(path + ": " + prepared.refusal);
  StatusLine status;
  status.show("compiling");
  Build build;
  engine.sandbox.for_each(tools.size() + 1, [&](Box& box, std::size_t index) {
    if (index > 0) {
      engine.tools.get(box, problem, *tools[index - 1].first, tools[index - 1].second);
    } else {
      build = engine.builder.build(box, prepared.source, compile_limits(problem));
      if (!build.program) throw InputError(path + " does not compile: " + build.error);
    }
  });
  return {build.program, prepared.profile};
}

// With a saved case, the command that grades it. Otherwise this search again, which finds the same case.
std::vector<std::string> reproduction(const Invocation& invocation, const SearchOptions& options,
                                      const SearchResult& found, const fs::path& saved) {
  std::vector<std::string> words{program_invocation_name};
  std::vector<std::string> kept{"time-limit", "memory-limit", "output-limit", "compare", "checker", "languages"};
  if (saved.empty()) {
    words.emplace_back("stress");
    words.insert(words.end(), invocation.operands.begin(), invocation.operands.end());
    words.insert(words.end(), {"--seed", std::to_string(options.seed), "--count", std::to_string(found.cases)});
    kept.insert(kept.end(), {"generator", "reference", "validator", "profile", "size", "shrink-seconds"});
  } else {
    const bool has_problem = invocation.operands.size() == 2;
    words.insert(words.end(),
                 {"grade", has_problem ? invocation.operands[0] : fs::path(saved).remove_filename().string(),
                  invocation.operands.back(), "--test", saved});
  }
  for (const std::string& option : kept) {
    if (invocation.has(option)) words.insert(words.end(), {"--" + option, invocation.text(option)});
  }
  return words;
}

void show_failure(const SearchResult& found, const Shrunk& shrunk, const Style& style) {
  const Attempt& failure = shrunk.failure;
  const Verdict verdict = failure.checked.verdict;
  std::cout << fmt::format("Case {} failed after {:.1f} s ({}).\n", found.cases, found.time.count(),
                           printable(found.recipe.describe()))
            << fmt::format("Shrunk from {} to {} in {:.1f} s, with {}{}.\n\n",
                           to_text(Bytes{found.failure->input.size()}), to_text(Bytes{failure.input.size()}),
                           shrunk.time.count(), shrunk.method,
                           shrunk.out_of_time ? ", until --shrink-seconds ran out" : "")
            << text_block("Input", failure.input, style) << text_block("Your output", failure.output, style)
            << text_block("The reference's output", failure.answer, style);
  if (verdict == Verdict::RTE && !failure.outcome.errors.empty()) {
    std::cout << text_block("Your stderr", failure.outcome.errors, style);
  }
  std::cout << style.verdict(verdict) << ": " << printable(failure.checked.message) << "\n\n";
  if (!failure.checked.detail.empty()) std::cout << failure.checked.detail << "\n\n";
}

ExitCode run_stress(const Invocation& invocation) {
  Problem problem = problem_for(invocation);
  const std::optional<std::uint64_t> count = invocation.whole("count", 1, UINT64_MAX - 1);
  const SearchOptions options{
      .profiles = find_profiles(problem, invocation.text("profile"), invocation.whole("size", 0, INT64_MAX)),
      .seed = invocation.whole("seed", 0, UINT64_MAX).value_or(1),
      .time = Seconds(invocation.number("seconds", 0.001, 1e7).value_or(count ? 1e7 : kUsualSeconds)),
      .most_cases = count.value_or(UINT64_MAX)};
  const Seconds shrink_time(invocation.number("shrink-seconds", 0, 1e7).value_or(kUsualShrinkSeconds));
  if (invocation.has("out")) open_test_set(invocation.text("out"));

  Engine engine(invocation, {&problem, 1}, job_count(invocation), {problem.workshop.reference->path});
  engine.complete(problem);
  make_pass_fail(problem);
  const Solution solution = build_all(engine, problem, options.profiles, invocation.operands.back());
  const StressTarget target{engine.sandbox, engine.tools, problem, solution};
  const SearchResult found = search(target, options);
  if (!found.failure) {
    std::cout << fmt::format("No failure in {} ({:.1f} s, {:.0f} a second).\n", plural(found.cases, "case"),
                             found.time.count(), static_cast<double>(found.cases) / found.time.count());
    return kDone;
  }

  const Shrunk shrunk = shrink(target, options, found, shrink_time);
  show_failure(found, shrunk, Style::of(STDOUT_FILENO));
  fs::path saved;
  if (invocation.has("out")) {
    const std::string name = "stress-" + sha256(shrunk.failure.input).substr(0, 8);
    add_problem_settings(invocation.text("out"), problem);
    saved = add_test(invocation.text("out"), name, shrunk.failure.input, shrunk.failure.answer);
    std::cout << "Saved as " << printable(saved.native()) << ", with its .ans.\n";
  } else {
    std::cout << "Add --out DIR to save this case as a test.\n";
  }
  std::cout << "To reproduce it: " << pasteable_command(reproduction(invocation, options, found, saved)) << '\n';
  return kFinding;
}

}  // namespace

Subcommand stress_command() {
  return {
      .name = "stress",
      .operands = "[PROBLEM] SUBMISSION",
      .fewest_operands = 1,
      .most_operands = 2,
      .summary = "find a tiny input on which a program fails",
      .description =
          "Runs the submission on generated inputs, small ones first, until it fails. Then shrinks that\n"
          "input, and shows it with both outputs and the reason. Exits with 1 if it found one.\n"
          "Without a PROBLEM, give a generator, which gets a seed as its argument, and a reference.",
      .examples = {"gavel stress sokoban solution.cpp --out found",
                   "gavel stress sol.cpp --generator gen.py --reference brute.cpp"},
      .options = Options{{"generator", "PROGRAM", "prints an input for the seed that it is given"},
                         {"reference", "PROGRAM", "a solution that is known to be right"},
                         {"validator", "PROGRAM", "exits with 0 or 42 for a valid input; lets gavel cut inputs down"},
                         {"seed", "N", "the first case's seed (default: 1)"},
                         {"seconds", "N", "how long to search, compiling and shrinking aside (default: 20)"},
                         {"count", "N", "how many cases to try at most"},
                         {"size", "N", "the largest size to generate"},
                         {"profile", "NAME", "generate only this kind of input"},
                         {"shrink-seconds", "N", "how long to shrink (default: 30)"},
                         {"out", "DIR", "save the case there, as a .in and a .ans file"}} +
                 jobs_option() + limit_options() + comparison_options() + engine_options(),
      .run = run_stress};
}

}  // namespace gavel::cli
