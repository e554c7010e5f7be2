#include <fmt/core.h>

#include <cerrno>
#include <iostream>

#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/operands.hpp"
#include "runner/engine/stress.hpp"
#include "runner/problem/description.hpp"
#include "runner/report/counterexample.hpp"

namespace gavel::cli {
namespace {

// With a saved test, the command that grades it. Otherwise this search again, which finds the same case.
std::vector<std::string> reproduction(const Invocation& invocation, const StressOptions& options,
                                      const SearchResult& found, const fs::path& saved) {
  std::vector<std::string> words{program_invocation_name};
  std::vector<std::string> kept{"time-limit",    "memory-limit",       "output-limit", "compare",
                                "checker",       "checker-convention", "languages",    "format",
                                "language-time", "language-memory",    "std",          "interactor",
                                "pattern"};
  if (!saved.empty() && is_file(fs::path(saved).replace_extension(".ans"))) {
    const bool has_problem = invocation.operands.size() == 2;
    words.insert(words.end(),
                 {"grade", has_problem ? invocation.operands[0] : fs::path(saved).remove_filename().string(),
                  invocation.operands.back(), "--test", saved});
  } else {
    words.emplace_back("stress");
    words.insert(words.end(), invocation.operands.begin(), invocation.operands.end());
    if (!saved.empty()) {
      words.insert(words.end(), {"--from", saved, "--shrink-seconds", "0"});
    } else {
      if (!options.from)
        words.insert(words.end(), {"--seed", std::to_string(options.seed), "--count", std::to_string(found.cases)});
      kept.insert(kept.end(), {"from", "generator", "reference", "validator", "profile", "size", "shrink-seconds"});
    }
    kept.insert(kept.end(), {"spec", "subtask"});
  }
  for (const std::string& option : kept) {
    if (invocation.has(option)) words.insert(words.end(), {"--" + option, invocation.text(option)});
  }
  for (const std::string flag : {"ignore-stderr", "sanitize"}) {
    if (invocation.has(flag)) words.push_back("--" + flag);
  }
  return words;
}

void show_failure(const Problem& problem, const StressOptions& options, const StressResult& result,
                  const Style& style) {
  const SearchResult& found = result.found;
  const Shrunk& shrunk = result.shrunk.value();
  const Attempt& failure = shrunk.failure;
  const Verdict verdict = failure.result.verdict;
  std::cout << (options.from ? printable(options.from->name) + " fails.\n"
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
  if (!task_of(problem).is_interactive && !is_long_wait) std::cout << text_block("Your output", failure.output, style);
  if (failure.answer && task_of(problem).has_one_output() && !is_long_wait)
    std::cout << text_block(problem.reference ? "The reference's output" : "The answer", *failure.answer, style);
  if (verdict == Verdict::RTE && !failure.outcome.errors.empty()) {
    std::cout << text_block("Your stderr", failure.outcome.errors, style);
  }
  std::cout << style.verdict(verdict) << ": " << printable(failure.result.message) << "\n\n";
  if (result.cause) std::cout << cause_block(*result.cause, style, 0) << '\n';
  if (!failure.result.detail.empty()) std::cout << failure.result.detail << "\n\n";
  if (const Slowest& slowest = found.slowest;
      verdict != Verdict::TLE && slowest.time > problem.limits.time.value() / 10) {
    std::cout << fmt::format("The slowest case before it took {:.2f} s ({}).\n", slowest.time.count(),
                             printable(slowest.origin));
  }
  if (options.answer && verdict == Verdict::WA && !judges_alone(problem))
    std::cout << "For a smaller input, give a --reference to answer it.\n";
  if (shrunk.is_unguided) std::cout << "For a smaller input, describe its form with --spec.\n";
}

void show_success(const Problem& problem, const StressOptions& options, const SearchResult& found) {
  if (options.from) {
    std::cout << "No failure on " << printable(options.from->name) << ".\n";
  } else {
    std::cout << fmt::format("No failure in {} ({:.1f} s, {:.0f} a second).\n", plural(found.cases, "case"),
                             found.time.count(), static_cast<double>(found.cases) / found.time.count())
              << fmt::format("They had {}.\n", plural(found.distinct, "distinct input"))
              << fmt::format("The slowest took {:.2f} s, of {} ({}).\n", found.slowest.time.count(),
                             to_text(problem.limits.time.value()), printable(found.slowest.origin));
  }
  if (found.refused.count > 0)
    std::cout << fmt::format("{} of them were not valid, and were left out.\n", found.refused.count);
  if (found.unanswered.count > 0) {
    std::cout << fmt::format(
        "On {} of them the output was not checked, as the reference is too slow.\n"
        "A mistake that needs a large input takes a faster reference, or more --seconds.\n",
        found.unanswered.count);
  }
  if (!problem.reference && !options.answer && !judges_alone(problem))
    std::cout << "No output was checked, as there is no reference.\n";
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
  if (!found.failure && problem.descriptions.front()->kind == InputDescription::Kind::spec) throw JudgeError(message);
  log_warning(message);
}

// Null if the problem needs none.
std::shared_ptr<const InputDescription> draft_for(const Engine& engine, const Problem& problem,
                                                  const StressOptions& options) {
  if (!needs_draft(problem, options)) return nullptr;
  const Problem with_tests = problem.pending.empty() ? problem : *prepare(engine, problem, {}, {.time_limit = false});
  auto draft = draft_description(with_tests, options.from ? options.from->text : "");
  if (!draft && options.from) return nullptr;
  if (!draft) throw InputError(problem.origin.string() + ": has no generator; describe the input with --spec");
  std::cout << text_block(std::string("The input's form, as a guess from ") +
                              (problem.tests.empty() ? "this input" : "the tests"),
                          draft->source, Style::of(STDOUT_FILENO))
            << std::flush;
  return draft;
}

StressOptions read_stress_options(const Invocation& invocation) {
  constexpr double kForever = 1e7;
  StressOptions options{.submission = invocation.operands.back(),
                        .profile = invocation.text("profile"),
                        .size = invocation.whole("size", 0, INT64_MAX),
                        .out = invocation.text("out")};
  if (invocation.has("from")) options.from = read_input_operand(invocation.text("from"));
  options.explain = read_explain(invocation).value_or(true);
  options.seed = invocation.whole("seed", 0, UINT64_MAX).value_or(options.seed);
  if (const auto count = invocation.whole("count", 1, UINT64_MAX - 1)) {
    options.most_cases = *count;
    options.time = Seconds(kForever);
  }
  if (const auto value = invocation.number("seconds", 0.001, kForever)) options.time = Seconds(*value);
  if (const auto value = invocation.number("shrink-seconds", 0, kForever)) options.shrink_time = Seconds(*value);
  return options;
}

// The file of the answer that lies beside the input, or empty.
fs::path given_answer(const fs::path& input) {
  if (input == "-" || !is_file(input)) return {};
  fs::path answer = answer_beside(input);
  if (answer == input || !is_file(answer)) return {};
  log_note("there is no reference, so the answer is taken from " + answer.string());
  return answer;
}

void offer_case(const Invocation& invocation, const StressOptions& options, const ReadyProblem& problem,
                const StressResult& result) {
  const Attempt& failure = result.shrunk.value().failure;
  fs::path saved;
  if (invocation.has("out")) {
    saved = save_case(problem, failure, options.out);
    std::cout << "Saved as " << printable(saved.native())
              << (failure.answer || judges_alone(*problem) ? ", with its .ans.\n" : ". It has no answer.\n");
  } else if (result.found.seed_use == SeedUse::unrepeatable) {
    std::cout << "The generator ignores its seed, so no command will give this case again. Add --out DIR to save it.\n";
    return;
  } else if (!options.from && result.found.recipe.generator == nullptr) {
    std::cout << "The search went by running times, so it may not give this case again. Add --out DIR to save it.\n";
    return;
  } else {
    // One that is seeded by the clock looks like that for a second.
    if (result.found.seed_use == SeedUse::constant)
      std::cout << "The generator ignores its seed, so the command below may not give this case again.\n";
    std::cout << "Add --out DIR to save this case as a test.\n";
  }
  std::cout << "To reproduce it: " << pasteable_command(reproduction(invocation, options, result.found, saved)) << '\n';
}

ExitCode run_stress(const Invocation& invocation) {
  const bool has_problem = invocation.operands.size() == 2;
  if (!has_problem && !invocation.has("generator") && !invocation.has("spec") && !invocation.has("from")) {
    throw InputError("name a PROBLEM before the submission, or say what the inputs are with --spec or --generator");
  }
  const Problem loaded =
      has_problem ? open_problem(invocation.operands[0], invocation.text("format")) : problem_without_files("stress");
  Overrides overrides = read_overrides(invocation);
  StressOptions options = read_stress_options(invocation);
  const Problem adjusted = with_overrides(loaded, overrides);
  if (!adjusted.reference) options.answer_file = given_answer(invocation.text("from"));
  if (!options.answer_file.empty()) {
    const bool keeps_bytes = !options.from || !is_utf8(options.from->text);
    options.answer = decode_text(read_input_operand(options.answer_file).text, keeps_bytes ? kNoEncoding : "").text;
  }
  require_stress_possible(adjusted, options);

  const Engine engine(read_engine_options(invocation, job_count(invocation)), {&loaded, 1}, overrides, status_line());
  const std::shared_ptr<const InputDescription> draft = draft_for(engine, adjusted, options);
  if (draft) overrides.description = draft;
  const ReadyProblem problem = prepare(engine, loaded, overrides, kForStress);
  if (!problem->reference && !options.answer && !judges_alone(*problem)) {
    log_note("without a --reference, only a crash or too much time, memory or output can be found");
  }
  const StressResult result = stress(engine, problem, options);
  warn_of_gaps(result.found);
  if (!result.shrunk) show_success(*problem, options, result.found);
  if (!result.shrunk && result.cause) {
    std::cout << "\nBut it has undefined behaviour, and may fail on another judge. Add --sanitize to see the input.\n"
              << cause_block(*result.cause, Style::of(STDOUT_FILENO), 0);
  }
  account_for_doubts(*problem, result.found);
  if (!result.shrunk) return kDone;

  show_failure(*problem, options, result, Style::of(STDOUT_FILENO));
  if (draft && (!options.from || result.shrunk->failure.input != options.from->text))
    std::cout << "This finding rests on a guess at the input's form: see that the statement allows this input.\n";
  offer_case(invocation, options, problem, result);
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
          "looks for RTE, TLE and MLE. A PROBLEM without a generator gets a guess from its tests.",
      .examples = {"gavel stress sol.cpp --reference brute.cpp --spec 'n: 1..2e5; a[n]: -1e9..1e9'",
                   "gavel stress sokoban solution.cpp --out found",
                   "gavel stress ./tests sol.cpp --from tests/17.in --reference right.cpp",
                   "gavel stress sol.cpp --generator gen.py --reference brute.cpp"},
      .options = spec_option() + subtask_option() +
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
                 explain_options() + sanitize_option() + jobs_option() + limit_options() + comparison_options() +
                 engine_options(),
      .run = run_stress};
}

}  // namespace gavel::cli
