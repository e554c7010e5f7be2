// A test is a case of a unit-test suite, or a call. The whole suite is run once, and a case that does not pass there is
// run again alone. If it fails there too, and another case had cut the first run short, it may only lack what earlier
// cases leave behind. So it gets a last chance among those.

#include "runner/base/unicode.hpp"
#include "runner/judge/execute/suites/call_values.hpp"
#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMessageColumns = 300;

std::string in_one_line(std::string_view text) { return excerpt(join(split_words(text), " "), kMessageColumns); }

bool has_passed(const Task& task, const OpenTest& test, const CaseReport* found) {
  if (found == nullptr || !is_list_of_calls(task)) return found != nullptr && found->passed;
  return gives_expected(*found, read_whole(test.answer.get()), test.settings.arguments.back() == kCallPrints);
}

CheckResult wrong_call(const OpenTest& test, const CaseReport& call) {
  const std::string source = excerpt(in_one_line(read_whole(test.input.get())), kMessageColumns / 3);
  return {{Verdict::WA, source + ": " + describe_difference(call, read_whole(test.answer.get())),
           "the call does not give what is expected"}};
}

CheckResult uncaught(const CaseReport& found, const Program& program) {
  const std::string error = in_one_line(found.error);
  if (!found.mistake.empty()) {
    return {{Verdict::JE, "the suite has a mistake at " + in_one_line(found.mistake) + ": " + error,
             "the suite has a mistake"}};
  }
  if (program.reports_out_of_memory(found.error))
    return {{Verdict::MLE, "needed more memory than it may have: " + error, "needed more memory than it may have"}};
  return {{Verdict::RTE, "uncaught " + error, "it stops with an uncaught exception"}};
}

CheckResult judge_alone(const Task& task, const OpenTest& test, const Program& program, const SuiteRun& run) {
  const CaseReport* found = run.find(test.settings.arguments.at(0));
  const bool has_passed_limit = run.ending.verdict != Verdict::AC && run.ending.verdict != Verdict::RTE;
  if (!has_passed_limit && has_passed(task, test, found)) return {};
  if (run.ending.verdict != Verdict::AC) return {run.ending};
  const bool expects_error = found != nullptr && expects_exception(read_whole(test.answer.get()));
  if (found == nullptr) found = run.find("");
  if (found == nullptr) {
    return {{Verdict::RTE, "the case did not finish, as the program " + describe_ending(run.outcome, run.limits),
             "the program ended before the case did"}};
  }
  const bool is_error = !found->error.empty() && !expects_error;
  if (!is_error && is_list_of_calls(task)) return wrong_call(test, *found);
  CheckResult result =
      is_error ? uncaught(*found, program) : CheckResult{{Verdict::WA, in_one_line(found->failure), "the case fails"}};
  result.detail = trim(is_error ? found->error : found->failure);
  // Only a WA can earn a part of the points.
  if (result.verdict != Verdict::JE && found->share > 0 && found->share < 1)
    std::tie(result.verdict, result.share) = std::pair(Verdict::WA, found->share);
  return result;
}

std::optional<TestRun> pass_within(const SuiteRun& run, const Task& task, const OpenTest& test) {
  // Nothing tells which case took the memory.
  if (run.ending.verdict == Verdict::MLE || !has_passed(task, test, run.find(test.settings.arguments.at(0))))
    return std::nullopt;
  return TestRun{.outcome = {static_cast<const Measurement&>(run.outcome)}, .limits = run.limits};
}

TestRun run_alone(const Executor& executor, const OpenTest& test, const Solution& solution) {
  const std::string& id = test.settings.arguments.at(0);
  const SuiteRun alone = run_case_alone(executor, solution, id);
  TestRun run{.result = judge_alone(executor.task, test, *solution.program, alone),
              .outcome = alone.outcome,
              .limits = alone.limits,
              .doubtful = alone.doubtful};
  if (const CaseReport* call = alone.find(id);
      call != nullptr && is_list_of_calls(executor.task) && call->error.empty())
    run.output = sealed_file(call->value.value_or(call->printed));
  return run;
}

TestRun run_case(const Executor& executor, const OpenTest& test, const Solution& solution,
                 const fs::path& /*feedback*/) {
  if (!solution.whole_suite || executor.task.tests.size() == 1) return run_alone(executor, test, solution);
  const auto once = [&](const char* key, const std::function<SuiteRun()>& run) {
    return solution.whole_suite->get(key, [&] { return std::make_shared<const SuiteRun>(run()); });
  };
  const auto whole = once("whole", [&] { return run_whole_suite(executor, solution); });
  if (std::optional<TestRun> passed = pass_within(*whole, executor.task, test)) return std::move(*passed);

  TestRun alone = run_alone(executor, test, solution);
  const bool has_failed = alone.result.verdict == Verdict::WA || alone.result.verdict == Verdict::RTE;
  if (!has_failed || whole->find(test.settings.arguments.at(0)) != nullptr) return alone;
  const auto rest = once("rest", [&] { return run_past_broken_cases(executor, solution, *whole); });
  std::optional<TestRun> passed = pass_within(*rest, executor.task, test);
  return std::move(passed ? *passed : alone);
}

}  // namespace

const TaskRunner kSuiteTask{.phrase = "a unit-test", .runs_cases = true, .run = run_case};

}  // namespace gavel
