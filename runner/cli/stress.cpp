#include <fmt/core.h>

#include <cerrno>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/stress.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

// With a saved case, the command that grades it. Otherwise this search again, which finds the same case.
std::vector<std::string> reproduction(const Invocation& invocation, const StressOptions& options,
                                      const SearchResult& found, const fs::path& saved) {
  std::vector<std::string> words{program_invocation_name};
  std::vector<std::string> kept{"time-limit",    "memory-limit",       "output-limit", "compare",
                                "checker",       "checker-convention", "languages",    "format",
                                "language-time", "language-memory",    "std"};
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
  if (invocation.has("ignore-stderr")) words.emplace_back("--ignore-stderr");
  return words;
}

void show_failure(const SearchResult& found, const Shrunk& shrunk, const Style& style) {
  const Attempt& failure = shrunk.failure;
  const Verdict verdict = failure.result.verdict;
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
  std::cout << style.verdict(verdict) << ": " << printable(failure.result.message) << "\n\n";
  if (!failure.result.detail.empty()) std::cout << failure.result.detail << "\n\n";
}

StressOptions read_stress_options(const Invocation& invocation) {
  constexpr double kForever = 1e7;
  StressOptions options{.submission = invocation.operands.back(),
                        .profile = invocation.text("profile"),
                        .size = invocation.whole("size", 0, INT64_MAX),
                        .out = invocation.text("out")};
  options.seed = invocation.whole("seed", 0, UINT64_MAX).value_or(options.seed);
  if (const auto count = invocation.whole("count", 1, UINT64_MAX - 1)) {
    options.most_cases = *count;
    options.time = Seconds(kForever);
  }
  if (const auto value = invocation.number("seconds", 0.001, kForever)) options.time = Seconds(*value);
  if (const auto value = invocation.number("shrink-seconds", 0, kForever)) options.shrink_time = Seconds(*value);
  return options;
}

ExitCode run_stress(const Invocation& invocation) {
  const bool has_problem = invocation.operands.size() == 2;
  if (!has_problem && !(invocation.has("generator") && invocation.has("reference"))) {
    throw InputError("name a PROBLEM before the submission, or give both --generator and --reference");
  }
  const Problem loaded =
      has_problem ? open_problem(invocation.operands[0], invocation.text("format")) : problem_without_files();
  const Overrides overrides = read_overrides(invocation);
  const StressOptions options = read_stress_options(invocation);
  require_stress_possible(with_overrides(loaded, overrides), options);

  const Engine engine(read_engine_options(invocation, job_count(invocation)), {&loaded, 1}, overrides, status_line());
  const ReadyProblem problem = prepare(engine, loaded, overrides, kForStress);
  const auto [found, shrunk] = stress(engine, problem, options);
  if (!shrunk) {
    std::cout << fmt::format("No failure in {} ({:.1f} s, {:.0f} a second).\n", plural(found.cases, "case"),
                             found.time.count(), static_cast<double>(found.cases) / found.time.count());
    return kDone;
  }

  show_failure(found, *shrunk, Style::of(STDOUT_FILENO));
  fs::path saved;
  if (invocation.has("out")) {
    saved = save_case(problem, shrunk->failure, options.out);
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
