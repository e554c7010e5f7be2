#include "runner/author/small/small_inputs.hpp"

#include <unistd.h>

#include <algorithm>

#include "runner/author/plan/validators.hpp"
#include "runner/author/search/bad_inputs.hpp"
#include "runner/author/search/cases.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/model/serialise.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {

GAVEL_MEMBERS(SmallAnswer, text, time)

namespace {

constexpr std::size_t kCandidates = 160;
constexpr Bytes kLongestCandidate = kib(1);
constexpr Bytes kLongestAnswer = kib(2);
// It may be a brute force, and a few bytes may hold a large number.
constexpr Seconds kReferenceTime{1};
// One accepted program that fails proves little, as the tests may have missed its mistake.
constexpr std::size_t kAcceptedPrograms = 5;
constexpr std::size_t kFailuresInDoubt = 2;

bool most_lack_last_line_end(const Task& task) {
  const auto lacks_it = [](const TestCase& test) {
    const Fd file = open_file(test.input);
    char last = '\n';
    return pread(file.get(), &last, 1, static_cast<off_t>(size_of(file.get()).count) - 1) == 1 && last != '\n';
  };
  return 2 * std::ranges::count_if(task.tests, lacks_it) > std::ssize(task.tests);
}

std::string key_of(Keys& keys, const Problem& problem, std::vector<ProgramSpec> programs) {
  const Authoring& authoring = problem.authoring;
  programs.push_back(authoring.reference.value());
  programs.insert(programs.end(), authoring.validators.begin(), authoring.validators.end());
  Fingerprint hash;
  hash.add(keys.tools(problem.task, programs)).add(serialise({.tests = {stand_in_test(problem)}}));
  for (const auto& description : authoring.descriptions) hash.add(description->source);
  return hash.finish();
}

// Cases gets a problem that has nothing but the description, so no input can come from a test.
std::set<std::string> distinct_inputs(const ProblemExecutor& executor) {
  constexpr std::uint64_t kMostCases = 5 * kCandidates;
  constexpr int kMostFailures = 3;
  Problem described;
  generate_from(described, executor.problem.authoring.descriptions.front());
  const Cases cases(described, {.small = kMostCases, .programs = {executor.problem.authoring.reference.value().path}});
  std::set<std::string> inputs;
  int failures = 0;
  for (std::uint64_t index = 0; index < kMostCases && inputs.size() < kCandidates; ++index) {
    try {
      std::string input = cases.input(executor, cases.at(executor, index).recipe);
      if (Bytes{input.size()} <= kLongestCandidate) inputs.insert(std::move(input));
    } catch (const InputError&) {
      if (++failures < kMostFailures) continue;
      if (inputs.empty()) throw;
      break;
    }
  }
  return inputs;
}

// Every fourth by size, and then those in between.
std::vector<std::string> in_order_of_trying(const std::set<std::string>& inputs) {
  constexpr std::size_t kStride = 4;
  std::vector<std::string> sorted(inputs.begin(), inputs.end());
  std::ranges::sort(sorted, spec::is_smaller);
  std::vector<std::string> ordered;
  for (std::size_t first = 0; first < kStride; ++first) {
    for (std::size_t index = first; index < sorted.size(); index += kStride) ordered.push_back(sorted[index]);
  }
  return ordered;
}

}  // namespace

SmallInputs::SmallInputs(const Runtime& runtime, GradingContext& context, const Problem& problem)
    : runtime_(runtime),
      problem_(problem),
      keys_(context.keys.value()),
      secrets_(problem.task),
      witnesses_(find_witnesses(problem, problem.authoring.reference.value().path, runtime.languages())),
      lacks_line_end_(most_lack_last_line_end(problem.task)),
      key_(key_of(keys_, problem, witnesses_) + (lacks_line_end_ ? " unended" : "")),
      memo_(*context.store, key_, context.options.rejudge) {
  require_sound_descriptions(problem);
  require_right_reference(runtime.sandbox.box());
  candidates_ = memo_.get("candidates", [&] {
    std::set<std::string> inputs;
    runtime.sandbox.box().screen([&] {
      inputs = distinct_inputs(runtime.executor(problem));
      return true;
    });
    return in_order_of_trying(inputs);
  });
}

void SmallInputs::add_accepted(GradingContext& context, const SubmissionResult& result) {
  if (accepted_.size() == kAcceptedPrograms) return;
  auto program = std::make_unique<GradedProgram>(context, problem_.task, result);
  if (std::ranges::count(accepted_, program->key(), &GradedProgram::key) == 0) accepted_.push_back(std::move(program));
}

const spec::Description& SmallInputs::description() const { return problem_.authoring.descriptions.front()->model(); }

StressTarget SmallInputs::target_for(const Solution& solution, TimeLimits times) const {
  return {runtime_, problem_, solution, times, witnesses_};
}

ProblemExecutor SmallInputs::executor_in(Box& box) const { return {box, runtime_.tools, problem_}; }

// A package's reference has not been graded, as a model solution has.
void SmallInputs::require_right_reference(Box& box) {
  const std::vector<TestCase>& tests = problem_.task.tests;
  const auto smallest = std::ranges::min_element(tests, {}, [](auto& test) { return fs::file_size(test.input); });
  const std::string fault = memo_.get("test " + keys_.test(problem_.task, smallest - tests.begin()), [&] {
    const ProblemExecutor executor = executor_in(box);
    const OpenTest test = open_test(*smallest);
    const ReferenceAnswer solved =
        ask_reference(with_hasty_reference(executor), *smallest, read_whole(test.input.get()));
    if (solved.hit_limit) return std::string();  // a brute force may still answer tiny inputs
    if (solved.kind != ReferenceAnswer::Kind::answer) return solved.text;
    const CheckResult checked = right_or_wrong(executor, test, sealed_file(solved.text).get());
    if (checked.verdict == Verdict::JE) throw JudgeError(checked.message);
    return checked.verdict == Verdict::AC ? "" : "is wrong: " + checked.message;
  });
  if (!fault.empty()) throw JudgeError("on test " + smallest->name + ", the reference " + fault);
}

std::vector<std::string> SmallInputs::ordinary_inputs(Box& box) {
  constexpr std::size_t kWanted = 2;
  constexpr std::size_t kMostTried = 6;
  constexpr std::size_t kLongest = 30;
  std::vector<std::string> inputs = candidates_;
  std::erase_if(inputs, [](const std::string& input) { return input.size() > kLongest; });
  std::ranges::stable_sort(inputs, std::greater(),
                           [](const std::string& input) { return std::set<char>(input.begin(), input.end()).size(); });
  inputs.resize(std::min(inputs.size(), kMostTried));
  std::vector<std::string> ordinary;
  for (const std::string& input : inputs) {
    if (ordinary.size() < kWanted && may_show(box, input)) ordinary.push_back(input);
  }
  return ordinary;
}

std::string SmallInputs::as_run(std::string input) const {
  if (lacks_line_end_ && input.ends_with('\n')) input.pop_back();
  return input;
}

SmallAnswer SmallInputs::answer_to(Box& box, const std::string& input) {
  return memo_.get("answer " + input, [&] {
    ProblemExecutor hasty = executor_in(box);
    hasty.times.tool = kReferenceTime;
    ReferenceAnswer solved;
    box.screen([&] {
      solved = ask_reference(hasty, stand_in_test(problem_), as_run(input));
      return true;
    });
    const bool is_usable = solved.kind == ReferenceAnswer::Kind::answer && Bytes{solved.text.size()} <= kLongestAnswer;
    return SmallAnswer{is_usable ? std::optional(solved.text) : std::nullopt,
                       solved.hit_limit ? kReferenceTime : solved.time};
  });
}

QuickRun SmallInputs::run_quickly(Box& box, GradedProgram& program, const std::string& input) {
  const std::string answer = answer_to(box, input).text.value();
  const Solution solution = program.solution(box);
  Attempt tried;
  box.screen([&] {
    tried = attempt(box, target_for(solution, {.solution = program.hasty_limit()}), as_run(input), answer);
    return true;
  });
  return {tried.result.verdict, tried.outcome.cpu, tried.outcome.wall};
}

bool SmallInputs::fails_accepted_programs(Box& box, const std::string& input) {
  std::size_t failures = 0;
  for (const auto& program : accepted_) {
    try {
      const Verdict verdict = memo_.get("accepted " + program->key() + " " + input,
                                        [&] { return run_quickly(box, *program, input).verdict; });
      if ((verdict == Verdict::WA || verdict == Verdict::RTE) && ++failures == kFailuresInDoubt) return true;
    } catch (const JudgeError& error) {
      log_debug(error.what());  // it may not compile here
    }
  }
  return false;
}

bool SmallInputs::is_sound(Box& box, const std::string& input) {
  const std::optional<std::string> answer = answer_to(box, input).text;
  return answer && !fails_accepted_programs(box, input) && memo_.get("sound " + input, [&] {
    const ProblemExecutor executor = executor_in(box);
    const TestCase test = stand_in_test(problem_);
    if (validate(executor, test, input)) return false;
    // An answer that changes from run to run comes from unset memory, or is one of several.
    const ReferenceAnswer cold = ask_reference(with_hasty_reference(executor), test, as_run(input));
    if (!has_checker(problem_.task) && cold.text != *answer) return false;
    const Solution nobody;
    return !doubt_about(box, target_for(nobody, {}),
                        {.input = as_run(input), .answer = answer, .result = {{Verdict::WA}}});
  });
}

bool SmallInputs::shares_a_part(const std::string& input) {
  const std::vector<std::string> parts = recognisable_parts(input, problem_.authoring.descriptions.front()->source);
  if (parts.empty()) return false;
  Fingerprint tests;
  for (const std::size_t index : every_test(problem_.task))
    tests.add(problem_.task.tests[index].shared ? "" : keys_.test(problem_.task, index));
  return memo_.get("part " + tests.add(input).finish(), [&] { return secrets_.contain_any(parts); });
}

bool SmallInputs::may_show(Box& box, const std::string& input) {
  return input.size() <= kLongestSmallInput && !is_secret_test(input) && is_sound(box, input) && !shares_a_part(input);
}

}  // namespace gavel
