#include "runner/engine/stress.hpp"

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/grade.hpp"
#include "runner/execute/reference.hpp"
#include "runner/execute/variants.hpp"
#include "runner/export/test_set.hpp"
#include "runner/problem/description.hpp"
#include "runner/search/doubts.hpp"

namespace gavel {
namespace {

SolutionSource source_to_stress(const Problem& problem, const fs::path& path, const Languages& languages) {
  if (!is_folder(path) && languages.of_file(path) == nullptr) {
    open_file(path);
    throw InputError(path.string() + ": not a source file in a known language");
  }
  // It gets the same files as in a grading. Where that would see several programs, a folder is taken as one.
  const Collected found = collect({path}, {&problem, 1}, languages, "");
  const bool is_one = found.submissions.size() == 1 && (!is_folder(path) || found.submissions[0].rivals.empty());
  SolutionSource source = solution_source(
      problem, is_one ? found.submissions[0] : Submission{.location = path, .snapshot = take_snapshot(path)},
      languages);
  if (!source.refusal.empty()) throw InputError(path.string() + ": " + source.refusal);
  return source;
}

// Builds the submission and the programs around it side by side, before the search's clock starts.
Solution build_all(const Runtime& runtime, const Problem& problem, const std::vector<Recipe>& profiles,
                   const fs::path& path) {
  const SolutionSource source = source_to_stress(problem, path, runtime.languages());
  std::vector<std::pair<Role, const ProgramSpec*>> tools;
  tools.reserve(profiles.size());
  for (const Recipe& recipe : profiles) {
    if (!recipe.is_described()) tools.emplace_back(Role::generator, &recipe.generator->program);
  }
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
  return solution_of(source, build.program);
}

std::optional<Attempt> failure_without_answer(Box& box, const StressTarget& target, const std::string& input) {
  if (task_of(target.problem).is_interactive) return std::nullopt;
  Attempt tried = attempt_unchecked(box, target, input);
  return tried.failed() && tried.result.verdict != Verdict::JE ? std::optional(std::move(tried)) : std::nullopt;
}

SearchResult try_given(const StressTarget& target, const UserInput& input, std::optional<std::string> answer) {
  const Clock::time_point started = Clock::now();
  const Executor executor = target.runtime.executor(target.problem);
  blame_input_if_invalid(executor, input);
  if (target.problem.reference) {
    const TestCase test = stand_in_test(target.problem);
    ReferenceAnswer solved = ask_reference(with_hasty_reference(executor), test, input.text);
    if (solved.hit_limit) {
      // It may be a brute force, which a crash or a slow run does not need.
      if (std::optional<Attempt> failure = failure_without_answer(executor.box, target, input.text))
        return {.failure = std::move(failure), .cases = 1, .distinct = 1, .time = Clock::now() - started};
      log_note("waiting for the reference, which is slow on " + input.name);
      solved = ask_reference(executor, test, input.text);
    }
    if (solved.is_refusal()) throw InputError(input.name + ": the reference says: " + solved.text);
    if (solved.kind == ReferenceAnswer::Kind::failure) throw JudgeError(input.name + ": the reference " + solved.text);
    require_accepted(executor, {}, input.text, solved.text);
    answer = std::move(solved.text);
  }
  Attempt tried = attempt(executor.box, target, input.text, std::move(answer));
  if (tried.result.verdict == Verdict::JE) throw JudgeError(tried.result.message);
  return {.failure = tried.failed() ? std::optional(std::move(tried)) : std::nullopt,
          .cases = 1,
          .distinct = 1,
          .time = Clock::now() - started};
}

// Its answer holds for no other input, so only a failure that shows without one can shrink.
Shrunk shrink_given_test(const StressTarget& target, const SearchResult& found, Seconds time) {
  const Attempt& failure = found.failure.value();
  if (failure.result.verdict == Verdict::WA && !judges_alone(target.problem)) return {failure};
  SearchResult unanswered{failure};
  unanswered.failure->answer.reset();
  Shrunk shrunk = shrink(target, {}, unanswered, time);
  if (shrunk.failure.input == failure.input) shrunk.failure = failure;
  return shrunk;
}

// The graded build may hide undefined behaviour that shows on another judge, so the first cases get a second look.
std::optional<Cause> find_hidden_cause(const StressTarget& target, const StressOptions& options,
                                       SearchOptions search_options) {
  constexpr std::uint64_t kCases = 30;
  if (target.problem.sanitizes || !target.solution.variants->has("sanitize")) return std::nullopt;
  Problem strict = target.problem;
  strict.sanitizes = true;
  const StressTarget checked{target.runtime, strict, target.solution, {}, target.witnesses};
  search_options.most_cases = std::min(search_options.most_cases, kCases);
  search_options.time = std::min(search_options.time, Seconds(10));
  try {
    const SearchResult found =
        options.from ? try_given(checked, *options.from, options.answer) : search(checked, search_options);
    if (found.failure && found.failure->outcome.exited_with(0) && found.failure->result.verdict == Verdict::RTE)
      return cause_of(checked, *found.failure);
  } catch (const JudgeError& error) {
    log_debug(error.what());
  }
  return std::nullopt;
}

}  // namespace

bool needs_draft(const Problem& problem, const StressOptions& options) {
  if (!options.from) return problem.generators.empty();
  return !problem.shrinker && problem.descriptions.empty() && problem.validators.empty();
}

void require_stress_possible(const Problem& problem, const StressOptions& options) {
  if (task_of(problem).takes_outputs || problem.manager) require_one_output(problem, "stress");
  for (const auto& description : problem.descriptions) description->model();
  if (!options.from && (!needs_draft(problem, options) || problem.tests.empty()))
    find_profiles(problem, options.profile, options.size);
  if (!options.out.empty()) open_test_set(options.out);
}

StressResult stress(const Engine& engine, const ReadyProblem& problem, const StressOptions& options) {
  require_stress_possible(*problem, options);
  const SearchOptions search_options{
      options.from ? std::vector<Recipe>() : find_profiles(*problem, options.profile, options.size), options.seed,
      options.time, options.most_cases};
  const Solution solution = build_all(engine.runtime(), *problem, search_options.profiles, options.submission);
  const bool is_described = std::ranges::any_of(search_options.profiles, &Recipe::is_described);
  const std::vector<ProgramSpec> witnesses =
      is_described ? find_witnesses(*problem, options.submission, engine.runtime().languages())
                   : std::vector<ProgramSpec>();
  Problem judged = *problem;
  if (options.answer) {
    judged.stand_in = stand_in_test(judged);
    judged.stand_in->saved_answer = options.answer_file;
  }
  const StressTarget target{engine.runtime(), judged, solution, {}, witnesses};
  StressResult result{options.from ? try_given(target, *options.from, options.answer) : search(target, search_options)};
  if (!result.found.failure) {
    if (options.explain) result.cause = find_hidden_cause(target, options, search_options);
    return result;
  }
  rule_out_misreading(target, options.submission, *result.found.failure);
  result.shrunk = options.answer ? shrink_given_test(target, result.found, options.shrink_time)
                                 : shrink(target, search_options, result.found, options.shrink_time);
  result.exchange = exchange_in(target, result.shrunk->failure);
  if (options.explain) result.cause = cause_of(target, result.shrunk->failure);
  return result;
}

fs::path save_case(const ReadyProblem& problem, const Attempt& failure, const fs::path& folder) {
  open_test_set(folder);
  const std::string name = "stress-" + sha256(failure.input).substr(0, 8);
  if (!failure.answer && !judges_alone(*problem)) {
    fs::path file = folder / (name + ".in");
    if (!holds(file, failure.input))
      write_new_file(file, [&](const fs::path& path) { write_file(path, failure.input); });
    return file;
  }
  TestSet tests(*problem, folder);
  fs::path file = tests.add(name, failure.input, failure.answer.value_or(""));
  tests.finish();
  return file;
}

}  // namespace gavel
