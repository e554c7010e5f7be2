#include <fmt/core.h>

#include <cerrno>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/stress_report.hpp"
#include "runner/engine/stress.hpp"
#include "runner/formats/plain/plain_parts.hpp"
#include "runner/model/description.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

std::vector<std::string> options_for(const Recipe& recipe) {
  std::vector<std::string> words{"--seed", std::to_string(recipe.seed), "--count", "1"};
  if (recipe.uses("{size}")) words.insert(words.end(), {"--size", std::to_string(recipe.size)});
  if (recipe.profile != "generator") words.insert(words.end(), {"--profile", recipe.profile});
  return words;
}

// With a saved test, the command that grades it. Otherwise a search of that case alone.
std::vector<std::string> reproduction(const Invocation& invocation, const StressRequest& request,
                                      const StressResult& result, const StressFinding& finding) {
  const fs::path& saved = finding.saved;
  std::vector<std::string> words{program_invocation_name};
  Options kept = limit_options() + comparison_options() + Options{{"languages"}, {"problem"}};
  if (!saved.empty() && request.saves_beside) {
    words.insert(words.end(), {"grade", invocation.operands.back()});
    if (is_judged_by_description(result.problem->task)) kept = kept + spec_option();
  } else if (!saved.empty() && request.problem.name.empty() && is_file(fs::path(saved).replace_extension(".ans"))) {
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
      if (finding.shrunk.failure.result.bad_answer) kept.push_back({"reference"});
    } else {
      if (!result.given) std::ranges::copy(options_for(finding.found.recipe), std::back_inserter(words));
      for (const char* name : {"from", "generator", "reference", "validator", "shrink-seconds"}) kept.push_back({name});
    }
    kept = kept + spec_option() + subtask_option();
  }
  for (const Option& option : kept + problem_options({"sanitize"})) {
    if (invocation.has(option.name)) words.push_back("--" + option.name);
    if (!invocation.text(option.name).empty()) words.push_back(invocation.text(option.name));
  }
  return words;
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
  if (!found.failures.empty()) return;
  if (found.unanswered.count > 0) log_note(found.unanswered.first);
  if (found.refused.count > found.cases)
    log_warning("most inputs were refused, such as this one: " + found.refused.first);
}

// The reference may fail only on what the problem never asks, so the search has gone on. But if the description is the
// user's own, they can mend it, and a search that finds nothing else does not end well.
void account_for_doubts(const Problem& problem, const SearchResult& found) {
  if (found.doubted.count == 0) return;
  const std::string message =
      "left out " + plural(found.doubted.count, "input") + " that the description allows, as " + found.doubted.first;
  if (found.failures.empty() && problem.authoring.descriptions.front()->kind == InputDescription::Kind::spec)
    throw JudgeError(message);
  log_warning(message);
}

StressRequest read_stress_request(const Invocation& invocation) {
  constexpr double kForever = 1e7;
  const bool has_problem = invocation.operands.size() == 2;
  if (invocation.has("save") && invocation.has("out")) throw InputError("give --save or --out, not both");
  if (invocation.has("save") && (has_problem || is_folder(invocation.operands.back())))
    throw InputError("--save is for one source file without a PROBLEM; give --out DIR instead");
  if (has_problem && is_file(invocation.operands[0]) && has_source_extension(invocation.operands[0]))
    throw InputError(invocation.operands[0] + ": a program, where a problem is needed. To compare two programs, " +
                     "write: gavel stress PROGRAM --reference RIGHT_PROGRAM");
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
                        .saves_beside = invocation.has("save"),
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

void offer_case(const Invocation& invocation, const StressRequest& request, const StressResult& result,
                const StressFinding& finding) {
  const Attempt& failure = finding.shrunk.failure;
  const fs::path& saved = finding.saved;
  if (request.saves_beside && !saved.empty()) {
    std::cout << "Saved among your tests, in " << printable(saved.native())
              << (failure.answer ? ".\n" : ". It has no answer.\n");
  } else if (invocation.has("out")) {
    std::cout << "Saved as " << printable(saved.native())
              << (!failure.result.bad_answer && (failure.answer || judges_alone(result.problem->task))
                      ? ", with its .ans.\n"
                      : ". It has no answer.\n");
  } else if (result.found.seed_use == SeedUse::unrepeatable) {
    std::cout << "The generator ignores its seed, so no command will give this case again. Add --out DIR to save it.\n";
    return;
  } else if (!result.given && finding.found.recipe.generator == nullptr) {
    std::cout << "The search went by running times, so it may not give this case again. Add --out DIR to save it.\n";
    return;
  } else {
    // One that is seeded by the clock looks like that for a second.
    if (result.found.seed_use == SeedUse::constant)
      std::cout << "The generator ignores its seed, so the command below may not give this case again.\n";
    std::cout << (invocation.operands.size() == 1 ? "Add --save to keep this case among your tests, or --out DIR.\n"
                                                  : "Add --out DIR to save this case as a test.\n");
  }
  std::cout << "To reproduce it: " << pasteable_command(reproduction(invocation, request, result, finding)) << '\n';
}

ExitCode run_stress(const Invocation& invocation) {
  const StressRequest request = read_stress_request(invocation);
  const Style style = Style::of(STDOUT_FILENO);
  const StressResult result = stress(request, status_line(), [&](std::string_view origin, std::string_view text) {
    std::cout << draft_block(origin, text, style) << std::flush;
  });

  warn_of_gaps(result.found);
  if (result.findings.empty()) write_coverage(std::cout, result, style);
  account_for_doubts(*result.problem, result.found);
  if (result.findings.empty()) return result.too_little().empty() ? kDone : kJudgeFailed;
  for (const StressFinding& finding : result.findings) {
    if (&finding != result.findings.data()) std::cout << '\n' << style.bold("It also fails in another way.") << '\n';
    write_finding(std::cout, result, finding, style);
    result.failure.rethrow();
    offer_case(invocation, request, result, finding);
  }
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
          "Runs the submission on generated inputs of every size until it fails. Then shrinks that input,\n"
          "and shows it with both outputs and the reason. Exits with 1 if it found one. Otherwise it says\n"
          "what was covered, and exits with 3 if that is too little to mean anything.\n"
          "Inputs come from a description or a generator. Without either, gavel guesses from the tests.\n"
          "Without a PROBLEM, those are the tests that lie beside the submission.\n"
          "Without a reference, it finds only crashes and exceeded limits.\n"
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
                         {"size", "N", "how large the inputs may be, from 1 (tiny) to 100 (the bounds)"},
                         {"profile", "NAME", "generate only this kind of input"},
                         {"shrink-seconds", "N", "how long to shrink (default: 30)"},
                         {"out", "DIR", "save the case there, as a .in and a .ans file"},
                         {"save", "", "save it among the tests beside the submission, where grade finds them"}} +
                 explain_options() + problem_options({"sanitize"}) + jobs_option() + limit_options() +
                 comparison_options() + engine_options(),
      .groups = {{"Everyday options", {"reference", "spec", "generator", "from", "save", "seconds", "time-limit"}}},
      .run = run_stress};
}

}  // namespace gavel::cli
