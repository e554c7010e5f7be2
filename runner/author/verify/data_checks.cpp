#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/author/plan/validators.hpp"
#include "runner/author/verify/bounds.hpp"
#include "runner/author/verify/verify.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/hash.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/description.hpp"
#include "runner/model/rules/points.hpp"

namespace gavel {
namespace {

constexpr std::string_view kGarbage = "\x01\xFF garbage ?! -0x1p99\n\x7F 99999999999999999999999 %s\n";

std::string read_data(const fs::path& file) {
  const std::string bytes = read_file(file, kLargestData);
  return from_windows_text(bytes).value_or(bytes);
}

// A fault of the program itself shows on every test, and is not worth a line for each.
void add_briefly(std::vector<std::string>& to, const std::vector<std::string>& messages) {
  constexpr std::size_t kMost = 8;
  to.insert(to.end(), messages.begin(), messages.begin() + std::min(messages.size(), kMost));
  if (messages.size() > kMost) to.back() += fmt::format(" (and {} more like this)", messages.size() - kMost);
}

class DataChecks {
 public:
  DataChecks(const Runtime& runtime, const Problem& problem, Findings& findings)
      : runtime_(runtime), problem_(problem), findings_(findings), cases_(load_program_cases(problem)) {}

  // Also picks the tests that differ in any way, so that a test which many groups share is checked once.
  void find_duplicates() {
    std::map<std::string, const TestCase*> by_input;
    std::set<std::string> seen;
    std::set<fs::path> files;
    for (const TestCase& test : problem_.task.tests) {
      Fingerprint key;
      const std::string input = Fingerprint()
                                    .add(sha256_of(open_file(test.input).get()))
                                    .add(test.arguments)
                                    .add(test.files.native())
                                    .finish();
      key.add(input).add(sha256_of(open_file(test.answer).get())).add(test.checker_arguments);
      for (const auto& [name, arguments] : test.validator_arguments) key.add(name).add(arguments);
      for (const auto& description : problem_.authoring.descriptions)
        key.add(description->subtasks_of(problem_, test.name));
      if (seen.insert(key.finish()).second) tests_.push_back(test);
      const auto [first, is_new] = by_input.emplace(input, &test);
      // A link says that the repeat is meant. An interactor may take all that differs from the answer file.
      const bool is_link = !files.insert(fs::canonical(test.input)).second;
      if (is_new || is_link ||
          (runner_of(problem_.task).is_interactive && read_data(first->second->answer) != read_data(test.answer)))
        continue;
      duplicates_[first->second->name].push_back(test.name);
    }
    for (const auto& [name, others] : duplicates_) {
      findings_.notes.push_back("duplicate tests: " + name + " has the same input as " + join(others, ", "));
    }
  }

  void check_inputs() {
    const bool all_validators = keep_working_validators();
    if (validators_.empty() && problem_.authoring.descriptions.empty()) {
      findings_.warnings.emplace_back("no input validator was run");
      return;
    }
    std::vector<ProgramCase> cases;
    cases.reserve(tests_.size());
    for (const TestCase& test : tests_) cases.push_back({test, {}, true});
    for (const ProgramCase& entry : cases_) {
      if (entry.tests_validators) cases.push_back({entry.test, {}, entry.valid || !entry.output.empty()});
    }
    const auto invalid = std::ranges::stable_partition(cases, &ProgramCase::valid);
    const std::size_t valid_count = cases.size() - invalid.size();
    add_briefly(findings_.faults,
                check_each(valid_count, "validating inputs", [&](const ProblemExecutor& executor, std::size_t i) {
                  const auto fault = fault_of(executor, cases[i].test, read_data(cases[i].test.input));
                  return fault ? cases[i].test.name + ": not a valid input: " + *fault : "";
                }));
    add_briefly(all_validators ? findings_.faults : findings_.warnings,
                check_each(invalid.size(), "validating inputs", [&](const ProblemExecutor& executor, std::size_t i) {
                  const TestCase& test = invalid[i].test;
                  return fault_of(executor, test, read_file(test.input, kLargestData))
                             ? ""
                             : test.name + ": no input validator rejects this invalid input";
                }));
    if (all_validators && !fault_of(runtime_.executor(problem_), tests_.back(), kGarbage)) {
      findings_.warnings.emplace_back("the input validators accept garbage");
    }
    name_unused_subtasks();
    name_missed_bounds();
    const std::size_t count = validators_.size() + problem_.authoring.descriptions.size();
    findings_.checked.push_back(fmt::format("{} on {} and {}", plural(count, "input validator"),
                                            plural(valid_count, "valid input"), plural(invalid.size(), "invalid one")));
  }

  void check_outputs() {
    if (!runner_of(problem_.task).has_one_output()) {
      findings_.checked.emplace_back(
          "the checker only through the example submissions, as it takes part in their runs");
      return;
    }
    if (!std::ranges::all_of(problem_.task.checking.checkers,
                             [&](const ProgramSpec& spec) { return builds(spec, Role::checker); }))
      return;
    check_answers();
    check_wrong_output("empty output", "");
    check_wrong_output("garbage", kGarbage);
    std::erase_if(cases_, [](const ProgramCase& entry) { return entry.output.empty(); });
    add_briefly(findings_.faults,
                check_each(cases_.size(), "checking outputs", [&](const ProblemExecutor& executor, std::size_t i) {
                  const ProgramCase& entry = cases_[i];
                  const CheckResult result = judge(executor, entry.test, open_file(entry.output).get());
                  if (result.verdict == (entry.valid ? Verdict::AC : Verdict::WA)) return std::string();
                  return entry.test.name +
                         (result.verdict == Verdict::AC   ? ": the checker accepts this invalid output"
                          : result.verdict == Verdict::WA ? ": the checker rejects this valid output: "
                                                          : ": ") +
                         result.message;
                }));
    const auto valid = static_cast<std::size_t>(std::ranges::count_if(cases_, &ProgramCase::valid));
    findings_.checked.push_back(fmt::format(
        "the {} on {}, empty output, garbage, {} and {}", has_checker(problem_.task) ? "checker" : "comparison",
        plural(tests_.size(), "answer"), plural(valid, "valid output"), plural(cases_.size() - valid, "invalid one")));
    if (has_checker(problem_.task)) try_damaged_answers(runtime_, problem_, tests_, findings_);
  }

 private:
  // One message for each case that has one.
  std::vector<std::string> check_each(
      std::size_t count, std::string_view what,
      const std::function<std::string(const ProblemExecutor&, std::size_t)>& check) const {
    std::vector<std::string> messages(count);
    const Progress progress(runtime_.observer);
    runtime_.for_each(problem_, count, [&](const ProblemExecutor& executor, std::size_t index) {
      progress.show(static_cast<double>(index) / static_cast<double>(count), what);
      messages[index] = check(executor, index);
    });
    std::erase(messages, "");
    return messages;
  }

  std::optional<std::string> fault_of(const ProblemExecutor& executor, const TestCase& test,
                                      std::string_view input) const {
    if (auto fault = fit_descriptions(problem_, test, input, Blanks::exact)) return fault;
    return run_validators(executor, test, input, validators_);
  }

  void name_missed_bounds() {
    if (problem_.authoring.descriptions.empty()) return;
    std::vector<std::string> subtasks = problem_.authoring.descriptions.front()->subtasks();
    subtasks.insert(subtasks.begin(), "");
    std::vector<std::string> messages;
    for (const std::string& subtask : subtasks) {
      const MissedBounds missed(problem_, subtask);
      for (const auto& [bound, words] : missed.all())
        messages.push_back("no test" + (subtask.empty() ? "" : " of subtask " + subtask) + " has " + words);
    }
    add_briefly(findings_.warnings, messages);
  }

  void name_unused_subtasks() {
    for (const auto& description : problem_.authoring.descriptions) {
      std::vector<std::string> unused = description->subtasks();
      for (const TestCase& test : tests_) {
        for (const std::string& subtask : description->subtasks_of(problem_, test.name)) std::erase(unused, subtask);
      }
      for (const std::string& subtask : unused) {
        findings_.warnings.push_back(description->name + ": the subtask '" + subtask + "' names no group of tests");
      }
    }
  }

  bool builds(const ProgramSpec& spec, Role role) {
    try {
      runtime_.tools.get(runtime_.sandbox.box(), problem_.task, role, spec);
      return true;
    } catch (const std::runtime_error& error) {
      findings_.faults.emplace_back(error.what());
      return false;
    }
  }

  // Returns whether those are all that the package has.
  bool keep_working_validators() {
    const auto dropped = std::erase_if(validators_, [&](const ProgramSpec& spec) {
      if (is_runnable(problem_.task, spec, runtime_.languages())) return !builds(spec, Role::validator);
      findings_.warnings.push_back(spec.path.filename().string() +
                                   ": skipped, as this validator's language is not known");
      return true;
    });
    return dropped == 0 && !problem_.authoring.standards.skips_validators;
  }

  static CheckResult judge(const ProblemExecutor& executor, const TestCase& test, int output) {
    CheckResult result = check_output(executor, open_test(test), output);
    award_points(executor.task, test, result);
    return result;
  }

  void check_answers() {
    for (const bool shown : {true, false}) {
      std::vector<TestCase> tests = tests_;
      std::erase_if(tests, [&](const TestCase& test) { return test.answer_is_hint == shown; });
      const auto messages =
          check_each(tests.size(), "checking answers", [&](const ProblemExecutor& executor, std::size_t i) {
            const CheckResult result = judge(executor, tests[i], open_file(tests[i].answer).get());
            return result.verdict == Verdict::AC
                       ? ""
                       : tests[i].name + ": the jury's answer is not accepted: " + result.message;
          });
      if (!shown && messages.size() > 1 && messages.size() == tests.size()) {
        findings_.warnings.push_back(
            "the checker accepts no secret answer file as an output, which is in order only if they are hints; " +
            messages.front());
      } else {
        add_briefly(findings_.faults, messages);
      }
    }
  }

  void check_wrong_output(const std::string& what, std::string_view output) {
    add_briefly(findings_.faults,
                check_each(tests_.size(), "checking " + what, [&](const ProblemExecutor& executor, std::size_t i) {
                  const TestCase& test = tests_[i];
                  const CheckResult result = judge(executor, test, sealed_file(output).get());
                  if (result.verdict == Verdict::JE) return test.name + ": on " + what + ", " + result.message;
                  const bool in_order =
                      result.verdict == Verdict::WA || (output.empty() && trim(read_data(test.answer)).empty());
                  return in_order ? "" : test.name + ": the checker accepts " + what;
                }));
  }

  const Runtime& runtime_;
  const Problem& problem_;
  Findings& findings_;
  std::vector<ProgramCase> cases_;
  std::vector<ProgramSpec> validators_ = problem_.authoring.validators;
  std::vector<TestCase> tests_;
  std::map<std::string, std::vector<std::string>> duplicates_;
};

}  // namespace

void verify_data(const Runtime& runtime, const Problem& problem, Findings& findings) {
  DataChecks checks(runtime, problem, findings);
  checks.find_duplicates();
  checks.check_inputs();
  checks.check_outputs();
}

}  // namespace gavel
