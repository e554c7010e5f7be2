#include <fmt/core.h>

#include <cerrno>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/stress.hpp"
#include "runner/model/description.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

// With a saved test, the command that grades it. Otherwise this search again, which finds the same case.
std::vector<std::string> reproduction(const Invocation& invocation, const StressRequest& request,
                                      const StressResult& result) {
  const fs::path& saved = result.saved;
  std::vector<std::string> words{program_invocation_name};
  Options kept = limit_options() + comparison_options() + Options{{"languages"}, {"problem"}};
  if (!saved.empty() && request.problem.name.empty() && is_file(fs::path(saved).replace_extension(".ans"))) {
    const bool has_problem = invocation.operands.size() == 2;
    words.insert(words.end(),
                 {"grade", has_problem ? invocation.operands[0] : fs::path(saved).remove_filename().string(),
                  invocation.operands.back(), "--test", saved});
    if (has_problem && is_judged_by_description(result.problem->task)) kept = kept + spec_option();
  } else {
    words.emplace_back("stress");
    words.insert(words.end(), invocation.operands.begin(), invocation.operands.end());
    if (!saved.empty()) {
      words.insert(words.end(), {"--from", saved, "--shrink-seconds", "0"});
      if (result.shrunk->failure.result.bad_answer) kept.push_back({"reference"});
    } else {
      if (!result.given)
        words.insert(words.end(),
                     {"--seed", std::to_string(request.seed), "--count", std::to_string(result.found.cases)});
      for (const char* name : {"from", "generator", "reference", "validator", "profile", "size", "shrink-seconds"})
        kept.push_back({name});
    }
    kept = kept + spec_option() + subtask_option();
  }
  for (const Option& option : kept + problem_options({"sanitize"})) {
    if (invocation.has(option.name)) words.push_back("--" + option.name);
    if (!invocation.text(option.name).empty()) words.push_back(invocation.text(option.name));
  }
  return words;
}

void show_failure(const StressResult& result, const Style& style) {
  const Problem& problem = *result.problem;
  const SearchResult& found = result.found;
  const Shrunk& shrunk = result.shrunk.value();
  const Attempt& failure = shrunk.failure;
  const Verdict verdict = failure.result.verdict;
  std::cout << (result.given ? printable(result.given->input.name) + " fails.\n"
                             : fmt::format("Case {} failed after {:.1f} s ({}).\n", found.cases, found.time.count(),
                                           found.recipe.generator == nullptr ? "by climbing from a slow case"
                                                                             : printable(found.recipe.describe())));
  if (!shrunk.method.empty()) {
    std::cout << fmt::format("Shrunk from {} to {} in {:.1f} s, with {}{}.\n",
                             to_text(Bytes{found.failure->input.size()}), to_text(Bytes{failure.input.size()}),
                             shrunk.time.count(), shrunk.method,
                             shrunk.out_of_time ? ", until --shrink-seconds ran out" : "");
  }
  std::cout << '\n' << text_block("Input", failure.input, style);
  if (!result.exchange.empty()) std::cout << text_block("The exchange", result.exchange, style);
  const bool is_long_wait = verdict == Verdict::TLE && Bytes{failure.input.size()} > kib(2);
  if (!runner_of(problem.task).is_interactive && !is_long_wait)
    std::cout << text_block("Your output", failure.output, style);
  if (failure.answer && runner_of(problem.task).has_one_output() && !is_long_wait)
    std::cout << text_block(problem.authoring.reference ? "The reference's output" : "The answer", *failure.answer,
                            style);
  if (verdict == Verdict::RTE && !failure.outcome.errors.empty()) {
    std::cout << text_block("Your stderr", failure.outcome.errors, style);
  }
  std::cout << style.verdict(verdict) << ": " << printable(failure.result.message) << "\n\n";
  if (failure.result.bad_answer)
    std::cout << "This finding is against the " << (problem.authoring.reference ? "reference" : "answer")
              << ", and not your program.\n";
  if (result.cause) std::cout << cause_block(*result.cause, style, 0) << '\n';
  if (!failure.result.detail.empty()) std::cout << failure.result.detail << "\n\n";
  if (const Slowest& slowest = found.slowest;
      verdict != Verdict::TLE && slowest.time > problem.task.limits.time.value() / 10) {
    std::cout << fmt::format("The slowest case before it took {:.2f} s ({}).\n", slowest.time.count(),
                             printable(slowest.origin));
  }
  if (result.has_given_answer() && verdict == Verdict::WA && !judges_alone(problem.task))
    std::cout << "For a smaller input, give a --reference to answer it.\n";
  if (shrunk.is_unguided) std::cout << "For a smaller input, describe its form with --spec.\n";
  if (result.rests_on_draft)
    std::cout << "This finding rests on a guess at the input's form: see that the statement allows this input.\n";
}

void show_success(const StressResult& result, const Style& style) {
  const Problem& problem = *result.problem;
  const SearchResult& found = result.found;
  if (result.given) {
    std::cout << "No failure on " << printable(result.given->input.name) << ".\n";
  } else {
    std::cout << fmt::format("No failure in {} ({:.1f} s, {:.0f} a second).\n", plural(found.cases, "case"),
                             found.time.count(), static_cast<double>(found.cases) / found.time.count())
              << fmt::format("They had {}.\n", plural(found.distinct, "distinct input"))
              << fmt::format("The slowest took {:.2f} s, of {} ({}).\n", found.slowest.time.count(),
                             to_text(problem.task.limits.time.value()), printable(found.slowest.origin));
  }
  if (found.refused.count > 0)
    std::cout << fmt::format("{} of them were not valid, and were left out.\n", found.refused.count);
  if (found.unanswered.count > 0) {
    std::cout << fmt::format(
        "On {} of them the output was not checked, as the reference is too slow.\n"
        "A mistake that needs a large input takes a faster reference, or more --seconds.\n",
        found.unanswered.count);
  }
  if (!problem.authoring.reference && !result.has_given_answer() && !judges_alone(problem.task))
    std::cout << "No output was checked, as there is no reference.\n";
  if (result.cause) {
    std::cout << "\nBut it has undefined behaviour, and may fail on another judge. Add --sanitize to see the input.\n"
              << cause_block(*result.cause, style, 0);
  }
}

void warn_of_gaps(const SearchResult& found) {
  if (found.seed_use != SeedUse::sound) {
    const char* sign = found.seed_use == SeedUse::constant ? "different seeds gave the same input"
                                                           : "the same seed gave different inputs";
    log_warning(
        fmt::format("the generator ignores its seed: {}. Seed it from its argument, as in srand(atoi(argv[1])) or "
                    "random.seed(sys.argv[1])",
                    sign));
  }
  if (found.failure) return;
  if (found.unanswered.count > 0) log_note(found.unanswered.first);
  if (2 * found.refused.count > found.distinct)
    log_warning("most inputs were refused, such as this one: " + found.refused.first);
}

// The reference may fail only on what the problem never asks, so the search has gone on. But if the description is the
// user's own, they can mend it, and a search that finds nothing else does not end well.
void account_for_doubts(const Problem& problem, const SearchResult& found) {
  if (found.doubted.count == 0) return;
  const std::string message =
      "left out " + plural(found.doubted.count, "input") + " that the description allows, as " + found.doubted.first;
  if (!found.failure && problem.authoring.descriptions.front()->kind == InputDescription::Kind::spec)
    throw JudgeError(message);
  log_warning(message);
}

StressRequest read_stress_request(const Invocation& invocation) {
  constexpr double kForever = 1e7;
  const bool has_problem = invocation.operands.size() == 2;
  if (!has_problem && !invocation.has("generator") && !invocation.has("spec") && !invocation.has("from"))
    throw InputError("name a PROBLEM before the submission, or say what the inputs are with --spec or --generator");
  refuse_both_explain_options(invocation);

  const GradeRequest whole = read_course_or_problem(invocation, has_problem ? invocation.operands[0] : "");
  const std::vector<ProblemRequest> problems = chosen_problems(whole, invocation.text("problem"));
  if (problems.size() > 1) throw InputError("the course has several problems; choose one with --problem");

  StressRequest request{.problem = problems[0],
                        .submission = invocation.operands.back(),
                        .profile = invocation.text("profile"),
                        .size = invocation.whole("size", 0, INT64_MAX),
                        .from = invocation.text("from"),
                        .out = invocation.text("out"),
                        .explain = !invocation.has("no-explain"),
                        .engine = whole.engine};
  request.seed = invocation.whole("seed", 0, UINT64_MAX).value_or(request.seed);
  if (const auto count = invocation.whole("count", 1, UINT64_MAX - 1)) {
    request.most_cases = *count;
    request.time = Seconds(kForever);
  }
  if (const auto value = invocation.number("seconds", 0.001, kForever)) request.time = Seconds(*value);
  if (const auto value = invocation.number("shrink-seconds", 0, kForever)) request.shrink_time = Seconds(*value);
  return request;
}

void offer_case(const Invocation& invocation, const StressRequest& request, const StressResult& result) {
  const Attempt& failure = result.shrunk.value().failure;
  const fs::path& saved = result.saved;
  if (invocation.has("out")) {
    std::cout << "Saved as " << printable(saved.native())
              << (!failure.result.bad_answer && (failure.answer || judges_alone(result.problem->task))
                      ? ", with its .ans.\n"
                      : ". It has no answer.\n");
  } else if (result.found.seed_use == SeedUse::unrepeatable) {
    std::cout << "The generator ignores its seed, so no command will give this case again. Add --out DIR to save it.\n";
    return;
  } else if (!result.given && result.found.recipe.generator == nullptr) {
    std::cout << "The search went by running times, so it may not give this case again. Add --out DIR to save it.\n";
    return;
  } else {
    // One that is seeded by the clock looks like that for a second.
    if (result.found.seed_use == SeedUse::constant)
      std::cout << "The generator ignores its seed, so the command below may not give this case again.\n";
    std::cout << "Add --out DIR to save this case as a test.\n";
  }
  std::cout << "To reproduce it: " << pasteable_command(reproduction(invocation, request, result)) << '\n';
}

ExitCode run_stress(const Invocation& invocation) {
  const StressRequest request = read_stress_request(invocation);
  const Style style = Style::of(STDOUT_FILENO);
  const StressResult result = stress(request, status_line(), [&](std::string_view origin, std::string_view text) {
    std::cout << draft_block(origin, text, style) << std::flush;
  });

  warn_of_gaps(result.found);
  if (!result.shrunk) show_success(result, style);
  account_for_doubts(*result.problem, result.found);
  if (!result.shrunk) return kDone;
  show_failure(result, style);
  result.failure.rethrow();
  offer_case(invocation, request, result);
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
          "Without a PROBLEM, describe the input with --spec, or give a generator. Without a reference, it\n"
          "looks for RTE, TLE and MLE. A PROBLEM without a generator gets a guess from its tests.\n"
          "A course file as the PROBLEM gives its solution, comparison and harness.",
      .examples = {"gavel stress sol.cpp --reference brute.cpp --spec 'n: 1..2e5; a[n]: -1e9..1e9'",
                   "gavel stress sokoban solution.cpp --out found",
                   "gavel stress ./tests sol.cpp --from tests/17.in --reference right.cpp",
                   "gavel stress sol.cpp --generator gen.py --reference brute.cpp"},
      .options = course_problem_option() + spec_option() + subtask_option() +
                 Options{{"generator", "PROGRAM",
                          "prints an input; arguments may follow, with {seed} and {size} (default: {seed})"},
                         {"from", "FILE", "shrink this failing input, and search for no other"},
                         {"reference", "PROGRAM", "a solution that is known to be right"},
                         {"validator", "PROGRAM", "exits with 0 or 42 for a valid input; lets gavel cut inputs down"},
                         {"seed", "N", "the first case's seed (default: 1)"},
                         {"seconds", "N", "how long to search, compiling and shrinking aside (default: 20)"},
                         {"count", "N", "how many cases to try at most"},
                         {"size", "N", "the largest size to generate"},
                         {"profile", "NAME", "generate only this kind of input"},
                         {"shrink-seconds", "N", "how long to shrink (default: 30)"},
                         {"out", "DIR", "save the case there, as a .in and a .ans file"}} +
                 explain_options() + problem_options({"sanitize"}) + jobs_option() + limit_options() +
                 comparison_options() + engine_options(),
      .run = run_stress};
}

}  // namespace gavel::cli
