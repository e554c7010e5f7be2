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
#include "runner/formats/beside/beside.hpp"
#include "runner/formats/plain/plain_parts.hpp"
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

std::optional<Attempt> try_given(const StressTarget& target, const GivenCase& given) {
  const UserInput& input = given.input;
  std::optional<std::string> answer = given.answer;
  const ProblemExecutor executor = target.runtime.executor(target.problem);
  blame_input_if_invalid(executor, input);
  if (target.problem.authoring.reference) {
    const TestCase test = stand_in_test(target.problem);
    ReferenceAnswer solved = ask_reference(with_hasty_reference(executor), test, input.text);
    if (solved.hit_limit) {
      // It may be a brute force, which a crash or a slow run does not need.
      if (std::optional<Attempt> failure = failure_without_answer(executor.box, target, input.text)) return failure;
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
  return tried.failed() ? std::optional(std::move(tried)) : std::nullopt;
}

// Its answer holds for no other input, so only a failure that shows without one can shrink.
Shrunk shrink_given_test(const StressTarget& target, const Attempt& failure, Seconds time) {
  if (failure.result.bad_answer || (failure.result.verdict == Verdict::WA && !judges_alone(target.problem.task)))
    return {failure};
  FailedCase unanswered{failure};
  unanswered.attempt.answer.reset();
  Shrunk shrunk = shrink(target, {}, unanswered, time);
  if (shrunk.failure.input == failure.input) shrunk.failure = failure;
  return shrunk;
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
    Cases(problem, {.profile = request.profile, .size = request.size});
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

class StressRun {
 public:
  StressRun(const Runtime& runtime, const StressRequest& request, const Drafts& drafts, StressResult& result)
      : runtime_(runtime), request_(request), drafts_(drafts), result_(result), problem_(*result.problem) {}

  void run() {
    const bool is_only_beyond = drafts_.beyond && request_.profile == kBeyondProfile;
    const Cases* cases = result_.given ? nullptr : &cases_of(problem_, request_.profile);
    solution_ = build_all(runtime_, problem_, cases != nullptr ? cases->generated_profiles() : std::vector<Recipe>(),
                          request_.submission);
    if (cases == nullptr) return try_given_case();
    if (std::ranges::any_of(cases->generated_profiles(), &Recipe::is_described))
      witnesses_ = find_witnesses(problem_, request_.submission, runtime_.languages());

    watch_reference();

    // The last quarter goes past the tests' ranges.
    const bool goes_beyond = drafts_.beyond && request_.profile.empty();
    SearchOptions options{request_.seed, request_.time * (goes_beyond ? 0.75 : 1), request_.most_cases};
    if (goes_beyond && options.most_cases != UINT64_MAX) options.most_cases -= options.most_cases / 4;
    if (!is_only_beyond) result_.found = search(target_in(problem_), *cases, options);
    add_findings(problem_, *cases, result_.found);
    if (result_.findings.empty() && (goes_beyond || is_only_beyond))
      search_beyond(is_only_beyond ? 0 : options.most_cases);
    if (!result_.findings.empty() || !request_.explain) return;
    find_hidden_cause([&](const StressTarget& checked) -> std::optional<Attempt> {
      constexpr std::uint64_t kCases = 30;
      SearchResult found = search(
          checked, *cases, {options.seed, std::min(options.time, Seconds(10)), std::min(options.most_cases, kCases)});
      return found.failures.empty() ? std::nullopt : std::optional(std::move(found.failures.front().attempt));
    });
    result_.unreached = find_unreached_lines(target_in(problem_), *cases, result_.found.recipes,
                                             std::max(result_.found.time / 4, Seconds(2)));
  }

 private:
  StressTarget target_in(const Problem& problem) const {
    return {runtime_, problem, solution_, {}, witnesses_, true, watch_.get()};
  }

  void watch_reference() {
    const std::optional<ProgramSpec>& reference = problem_.authoring.reference;
    if (!is_guess(problem_) || !reference || !reference->binary.empty()) return;
    const Submission program{
        .location = reference->path,
        .language = reference->language,
        .entry = reference->entry,
        .snapshot = std::make_shared<Snapshot>(Snapshot{source_of(problem_.task, *reference).files})};
    if (language_of(source_of(problem_.task, *reference), runtime_.languages()) != nullptr)
      watch_ = std::make_unique<ReferenceWatch>(solution_source(problem_.task, program, runtime_.languages()));
  }

  const Cases& cases_of(const Problem& problem, const std::string& profile) {
    CaseOptions options{
        .profile = profile, .size = request_.size, .seed = request_.seed, .programs = {request_.submission}};
    if (problem.authoring.reference) options.programs.push_back(problem.authoring.reference->path);
    // However few the cases are, the last has the largest size.
    options.rising = std::min(options.rising, request_.most_cases - 1);
    return *result_.cases.emplace_back(std::make_unique<Cases>(problem, options));
  }

  void try_given_case() {
    const StressTarget target = target_in(problem_);
    if (std::optional<Attempt> failure = try_given(target, *result_.given)) {
      rule_out_misreading(target, request_.submission, *failure);
      const FailedCase failed{std::move(*failure)};
      add_finding(target, failed,
                  result_.has_given_answer() ? shrink_given_test(target, failed.attempt, request_.shrink_time)
                                             : shrink(target, {}, failed, request_.shrink_time));
    } else if (request_.explain) {
      find_hidden_cause([&](const StressTarget& checked) { return try_given(checked, *result_.given); });
    }
  }

  void search_beyond(std::uint64_t cases_used) {
    auto wider = std::make_shared<Problem>(problem_);
    std::erase(wider->authoring.descriptions, drafts_.seen);
    generate_from(*wider, drafts_.beyond);
    result_.wider = wider;
    const Cases& cases = cases_of(*wider, std::string(kBeyondProfile));
    const std::uint64_t most_cases = request_.most_cases - (request_.most_cases == UINT64_MAX ? 0 : cases_used);
    result_.beyond =
        search(target_in(*wider), cases,
               {request_.seed, cases_used == 0 ? request_.time : request_.time / 4, most_cases, drafts_.seen.get()});
    add_findings(*wider, cases, *result_.beyond);
    for (StressFinding& finding : result_.findings)
      finding.departure = drafts_.seen->fault_in(finding.shrunk.failure.input, Blanks::loose).value_or("");
  }

  void add_findings(const Problem& problem, const Cases& cases, const SearchResult& found) {
    const StressTarget target = target_in(problem);
    for (const FailedCase& failed : found.failures) {
      rule_out_misreading(target, request_.submission, failed.attempt);
      add_finding(target, failed,
                  shrink(target, cases.generated_profiles(), failed,
                         request_.shrink_time / static_cast<double>(found.failures.size())));
    }
    std::ranges::stable_sort(result_.findings, {},
                             [](const StressFinding& one) { return one.shrunk.failure.input.size(); });
  }

  void add_finding(const StressTarget& target, const FailedCase& failed, Shrunk shrunk) {
    StressFinding& finding = result_.findings.emplace_back(StressFinding{failed, std::move(shrunk)});
    const Attempt& failure = finding.shrunk.failure;
    finding.exchange = exchange_in(target, failure);
    if (request_.explain && !failure.result.bad_answer) finding.cause = cause_of(target, failure);
  }

  // The graded build may hide undefined behaviour that shows on another judge, so the first cases get a second look.
  void find_hidden_cause(const std::function<std::optional<Attempt>(const StressTarget&)>& first_failure) try {
    if (problem_.task.sanitizes || !solution_.variants->has("sanitize")) return;
    Problem strict = problem_;
    strict.task.sanitizes = true;
    const std::optional<Attempt> failure = first_failure(target_in(strict));
    if (failure && failure->outcome.exited_with(0) && failure->result.verdict == Verdict::RTE)
      result_.hidden_cause = cause_of(target_in(strict), *failure);
  } catch (const JudgeError& error) {
    log_debug(error.what());
  }

  const Runtime& runtime_;
  const StressRequest& request_;
  const Drafts& drafts_;
  StressResult& result_;
  const Problem& problem_;
  Solution solution_;
  std::vector<ProgramSpec> witnesses_;
  std::unique_ptr<ReferenceWatch> watch_;
};

// Without a problem or a form for the inputs, the tests beside the submission show what those are like. A case that is
// to be saved among them must fail under their limits.
Problem open_for_stress(const StressRequest& request, const ProblemRequest& asked) {
  const bool has_inputs = !asked.overrides.generator.empty() || asked.overrides.description || !request.from.empty();
  if (!asked.source.empty() || (has_inputs && !request.saves_beside)) return open_problem(asked, "stress");
  const char* advice = "name a PROBLEM before the submission, or say what the inputs are with --spec or --generator";
  if (!is_file(request.submission) && !has_inputs) throw InputError(advice);
  Problem problem = load_tests_beside(request.submission, asked.overrides);
  if (problem.authoring.pending.empty()) keep_tests(problem.task, is_made);
  std::ranges::for_each(problem.info.notes, log_warning);
  if (const auto file = description_beside(request.submission);
      file && !has_inputs && problem.authoring.descriptions.empty())
    log_warning(file->string() + ": not used, as it may be another program's; give --spec " + file->string());
  if (problem.task.tests.empty() && !has_inputs) throw InputError(advice);
  apply_overrides(problem, asked.overrides);
  return problem;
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

bool StressResult::checks_outputs() const {
  return problem->authoring.reference || has_given_answer() || judges_alone(problem->task);
}

std::string StressResult::too_little() const {
  const auto count_of = [&](const Passed SearchResult::* passed) {
    return (found.*passed).count + (beyond ? (*beyond.*passed).count : 0);
  };
  const std::uint64_t only_run = count_of(&SearchResult::only_run);
  const std::uint64_t count = checks_outputs() ? count_of(&SearchResult::compared) : only_run;
  if (given || count >= fewest_inputs || (found.is_complete && (!checks_outputs() || only_run == 0))) return "";
  return (checks_outputs() ? "answers were compared on only " : "it ran on only ") + plural(count, "distinct input");
}

StressResult stress(const StressRequest& request, Observer& observer, const OnDraft& on_draft) {
  ProblemRequest asked = request.problem;
  asked.overrides.solutions = {request.submission};
  asked.overrides.destination = request.out;
  Problem opened = open_for_stress(request, asked);
  use_files(opened.task, asked.grading);
  const auto given = request.from.empty() ? std::nullopt : std::optional(read_given_case(request.from, opened));
  require_stress_possible(opened, request);

  std::vector<fs::path> secrets = asked.files();
  secrets.push_back(request.submission);
  const Engine engine(request.engine, {&opened, 1}, secrets, observer);
  const Drafts drafts =
      needs_draft(opened.authoring, request)
          ? generate_from_draft(engine.runtime(), opened, given ? &given->input : nullptr, "", on_draft)
          : Drafts();
  StressResult result{prepare(engine, std::move(opened), {.tests = false, .sanitize = asked.grading.sanitize}), given,
                      std::clamp<std::uint64_t>(request.most_cases / 3, 1, kFewestInputs)};
  const Problem& problem = *result.problem;
  if (!result.checks_outputs())
    log_note("without a --reference, only a crash or too much time, memory or output can be found");

  StressRun(engine.runtime(), request, drafts, result).run();
  result.failure.catch_from([&] {
    for (StressFinding& finding : result.findings) {
      const Attempt& failure = finding.shrunk.failure;
      if (!request.out.empty()) finding.saved = save_case(problem, failure, request.out);
      if (request.saves_beside && !failure.result.bad_answer)
        finding.saved = save_test_beside(request.submission, failure.input, failure.answer);
    }
  });
  return result;
}

}  // namespace gavel
