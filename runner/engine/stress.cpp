#include "runner/engine/stress.hpp"

#include <algorithm>

#include "runner/author/export/test_set.hpp"
#include "runner/author/plan/reference.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/base/encoding.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

SolutionSource source_to_stress(const Problem& problem, const fs::path& path, const Languages& languages) {
  SolutionSource source = solution_source(problem.task, program_at(path, problem, languages), languages);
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
    const bool undecided = role == Role::reference && !problem.task.build.drivers.empty();
    if (takes_part && !undecided && role != Role::generator) tools.emplace_back(role, &program);
  });

  const Progress progress(runtime.observer);
  progress.show("compiling");
  Build build;
  runtime.for_each(problem, tools.size() + 1, [&](const ProblemExecutor& executor, std::size_t index) {
    if (index > 0) {
      runtime.tools.get(executor.box, problem.task, tools[index - 1].first, *tools[index - 1].second);
    } else {
      build = build_solution(executor, source);
      if (!build.program) throw InputError(path.string() + " does not compile: " + build.error);
    }
  });
  return solution_of(source, build.program);
}

std::optional<Attempt> failure_without_answer(Box& box, const StressTarget& target, const std::string& input) {
  if (runner_of(target.problem.task).is_interactive) return std::nullopt;
  Attempt tried = attempt_unchecked(box, target, input);
  return tried.failed() && tried.result.verdict != Verdict::JE ? std::optional(std::move(tried)) : std::nullopt;
}

SearchResult try_given(const StressTarget& target, const GivenCase& given) {
  const UserInput& input = given.input;
  std::optional<std::string> answer = given.answer;
  const Clock::time_point started = Clock::now();
  const ProblemExecutor executor = target.runtime.executor(target.problem);
  blame_input_if_invalid(executor, input);
  if (target.problem.authoring.reference) {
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
    if (!is_judged_by_description(target.problem.task)) require_accepted(executor, {}, input.text, solved.text);
    answer = std::move(solved.text);
  }
  Attempt tried = attempt(executor.box, target, input.text, std::move(answer));
  if (tried.is_undecided()) throw JudgeError(tried.result.message);
  return {.failure = tried.failed() ? std::optional(std::move(tried)) : std::nullopt,
          .cases = 1,
          .distinct = 1,
          .time = Clock::now() - started};
}

// Its answer holds for no other input, so only a failure that shows without one can shrink.
Shrunk shrink_given_test(const StressTarget& target, const SearchResult& found, Seconds time) {
  const Attempt& failure = found.failure.value();
  if (failure.result.bad_answer || (failure.result.verdict == Verdict::WA && !judges_alone(target.problem.task)))
    return {failure};
  SearchResult unanswered{failure};
  unanswered.failure->answer.reset();
  Shrunk shrunk = shrink(target, {}, unanswered, time);
  if (shrunk.failure.input == failure.input) shrunk.failure = failure;
  return shrunk;
}

// The graded build may hide undefined behaviour that shows on another judge, so the first cases get a second look.
std::optional<Cause> find_hidden_cause(const StressTarget& target, const std::optional<GivenCase>& given,
                                       SearchOptions search_options) {
  constexpr std::uint64_t kCases = 30;
  if (target.problem.task.sanitizes || !target.solution.variants->has("sanitize")) return std::nullopt;
  Problem strict = target.problem;
  strict.task.sanitizes = true;
  const StressTarget checked{target.runtime, strict, target.solution, {}, target.witnesses};
  search_options.most_cases = std::min(search_options.most_cases, kCases);
  search_options.time = std::min(search_options.time, Seconds(10));
  try {
    const SearchResult found = given ? try_given(checked, *given) : search(checked, search_options);
    if (found.failure && found.failure->outcome.exited_with(0) && found.failure->result.verdict == Verdict::RTE)
      return cause_of(checked, *found.failure);
  } catch (const JudgeError& error) {
    log_debug(error.what());
  }
  return std::nullopt;
}

// Whether the problem can neither generate the inputs that the search needs nor shrink them.
bool needs_draft(const Authoring& authoring, const StressRequest& request) {
  if (request.from.empty()) return authoring.generators.empty();
  return !authoring.shrinker && authoring.descriptions.empty() && authoring.validators.empty();
}

// It runs no program.
void require_stress_possible(const Problem& problem, const StressRequest& request) {
  if (problem.task.is<OutputOnly>() || problem.task.is<Communication>()) require_one_output(problem, "stress");
  require_sound_descriptions(problem);
  if (request.from.empty() && (!needs_draft(problem.authoring, request) || problem.task.tests.empty()))
    find_profiles(problem, request.profile, request.size);
  if (!request.out.empty()) open_test_set(request.out);
}

GivenCase read_given_case(const fs::path& input, Problem& problem) {
  GivenCase given{read_user_input(input)};
  const fs::path answer = answer_beside(input);
  if (problem.authoring.reference || !is_file(input) || answer == input || !is_file(answer)) return given;
  log_note("there is no reference, so the answer is taken from " + answer.string());
  given.answer = decode_text(read_user_input(answer).text, is_utf8(given.input.text) ? "" : kNoEncoding).text;
  problem.authoring.stand_in = stand_in_test(problem);
  problem.authoring.stand_in->saved_answer = answer;
  return given;
}

void search_and_shrink(const Runtime& runtime, const StressRequest& request, StressResult& result) {
  const Problem& problem = *result.problem;
  const SearchOptions options{
      result.given ? std::vector<Recipe>() : find_profiles(problem, request.profile, request.size), request.seed,
      request.time, request.most_cases};
  const Solution solution = build_all(runtime, problem, options.profiles, request.submission);
  const bool is_described = std::ranges::any_of(options.profiles, &Recipe::is_described);
  const std::vector<ProgramSpec> witnesses =
      is_described ? find_witnesses(problem, request.submission, runtime.languages()) : std::vector<ProgramSpec>();
  const StressTarget target{runtime, problem, solution, {}, witnesses};

  result.found = result.given ? try_given(target, *result.given) : search(target, options);
  if (!result.found.failure) {
    if (request.explain) result.cause = find_hidden_cause(target, result.given, options);
    return;
  }
  rule_out_misreading(target, request.submission, *result.found.failure);
  result.shrunk = result.has_given_answer() ? shrink_given_test(target, result.found, request.shrink_time)
                                            : shrink(target, options, result.found, request.shrink_time);
  result.exchange = exchange_in(target, result.shrunk->failure);
  if (request.explain && !result.shrunk->failure.result.bad_answer)
    result.cause = cause_of(target, result.shrunk->failure);
}

// Saves the case as a test in a folder that `grade` takes as a problem; only its input, if it has no right answer.
fs::path save_case(const Problem& problem, const Attempt& failure, const fs::path& folder) {
  const std::string name = "stress-" + sha256(failure.input).substr(0, 8);
  if (failure.result.bad_answer || (!failure.answer && !judges_alone(problem.task))) {
    fs::path file = folder / (name + ".in");
    if (!holds(file, failure.input))
      write_new_file(file, [&](const fs::path& path) { write_file(path, failure.input); });
    return file;
  }
  TestSet tests(problem, folder);
  fs::path file = tests.add(name, failure.input, failure.answer.value_or(""));
  tests.finish();
  return file;
}

}  // namespace

StressResult stress(const StressRequest& request, Observer& observer, const OnDraft& on_draft) {
  ProblemRequest asked = request.problem;
  asked.overrides.solutions = {request.submission};
  asked.overrides.destination = request.out;
  Problem opened = open_problem(asked, "stress");
  use_files(opened.task, asked.grading);
  const auto given = request.from.empty() ? std::nullopt : std::optional(read_given_case(request.from, opened));
  require_stress_possible(opened, request);

  std::vector<fs::path> secrets = asked.files();
  secrets.push_back(request.submission);
  const Engine engine(request.engine, {&opened, 1}, secrets, observer);
  const bool has_draft = needs_draft(opened.authoring, request) &&
                         generate_from_draft(engine.runtime(), opened, given ? &given->input : nullptr, "", on_draft);
  StressResult result{prepare(engine, std::move(opened), {.tests = false, .sanitize = asked.grading.sanitize}), given};
  const Problem& problem = *result.problem;
  if (!problem.authoring.reference && !result.has_given_answer() && !judges_alone(problem.task))
    log_note("without a --reference, only a crash or too much time, memory or output can be found");

  search_and_shrink(engine.runtime(), request, result);
  if (!result.shrunk) return result;
  const Attempt& failure = result.shrunk->failure;
  result.rests_on_draft = has_draft && (!given || failure.input != given->input.text);
  if (!request.out.empty()) result.failure.catch_from([&] { result.saved = save_case(problem, failure, request.out); });
  return result;
}

}  // namespace gavel
