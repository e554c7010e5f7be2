#include "runner/engine/grading_overrides.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/comparison.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/rules/compare.hpp"
#include "runner/model/unanswered.hpp"

namespace gavel {
namespace {

// The test keeps the checker's scale, so that part of its points is no more right here than in the whole problem.
void keep_one_test(Problem& problem, const fs::path& input, bool may_lack_answer) {
  const std::string bytes = read_whole(open_file(input).get());
  TestCase test = test_with_input(problem, from_windows_text(bytes).value_or(bytes));
  // The loader has passed over any .out file, as the program itself may have written it.
  const bool takes_only_ans = is_unanswered(test) && test.name == input.stem();
  const fs::path beside = takes_only_ans ? fs::path(input).replace_extension(".ans") : answer_beside(input);
  test.name = input.stem();
  test.shared = true;
  test.pass_fail_only = true;
  test.input = input;
  if (is_unanswered(test)) {
    test.ignores_stdout = false;
    test.answer.clear();
  }
  // Before it is only run, a test such as in1.txt gets the answer that the problem has for it.
  if (!may_lack_answer || !is_file(test.answer) || is_file(beside)) test.answer = beside;
  test.saved_answer.clear();
  // A manager reads no answer, so the problem's tests share an empty one.
  if (problem.task.is<Communication>() && !problem.task.tests.empty()) test.answer = problem.task.tests.front().answer;
  problem.task.tests = {test};
  if (problem.task.is<Interactive>()) give_empty_answers(problem);
  if (may_lack_answer) leave_unanswered(problem);
  require_answers(problem);
  ignore_scores(problem.task);
  convert_windows_data(problem);
}

void score_per_test(Task& task, const std::vector<TestRule>& rules, std::optional<double> total) {
  const std::vector<double> shares = rules.empty() ? std::vector<double>() : test_shares(task, rules, total);
  for (std::size_t index = 0; index < task.tests.size(); ++index) {
    task.tests[index].points = rules.empty() ? *task.scoring.max_score / static_cast<double>(task.tests.size())
                                             : *task.scoring.max_score * shares[index];
    task.tests[index].reject_points = 0;
  }
  task.groups.front().scoring = Group::Scoring::sum;
  task.groups.front().stop_on_reject = false;
  task.scoring.is_scored = true;
}

// Such a test would accept any output in which there is nothing to pick, an empty one too.
void warn_of_empty_picks(const Task& task) {
  std::vector<std::string> names;
  for (const TestCase& test : task.tests) {
    if (!uses_default_comparison(task) || !is_made(test) || test.ignores_stdout) continue;
    const Comparison comparison = parse_comparison(test.checker_arguments);
    if (comparison.picks() && !compare_output(sealed_file("").get(), open_file(test.answer).get(), comparison))
      names.push_back(test.name);
  }
  if (names.empty()) return;
  const std::string cause = ": the comparison finds nothing to look at in the answer of ";
  if (names.size() == task.tests.size()) throw InputError(task.name + cause + "any test");
  log_warning(task.name + cause + join(names, ", ") + ", so a program that prints nothing passes there");
}

}  // namespace

fs::path answer_beside(const fs::path& input) {
  const fs::path usual = fs::path(input).replace_extension(".ans");
  const fs::path other = fs::path(input).replace_extension(".out");
  return !is_file(usual) && is_file(other) ? other : usual;
}

void read_data_as_utf8(Problem& problem, const std::string& encoding) {
  // Outputs that are handed in stay as they are, so their answers must too.
  if (runner_of(problem.task).takes_outputs || problem.task.is<Suite>()) return;
  if (const std::size_t count = convert_legacy_data(problem, encoding); count > 0) {
    log_note(problem.task.name + ": " + plural(count, "data file") +
             " in another encoding will be read as UTF-8, as sources are");
  }
}

void use_files(Task& task, const GradingOverrides& overrides) {
  const bool named = !overrides.input_file.empty() || !overrides.output_file.empty();
  if (!overrides.file_io && !named && !overrides.allow_stdio) return;
  if (task.is<Suite>()) throw InputError(task.name + " is a unit-test problem, and so has no input or output file");
  if (runner_of(task).is_interactive)
    throw InputError((overrides.file_io ? "--file-io: " : "") + task.name + " is interactive, and so has no files");
  if (runner_of(task).takes_outputs) return;
  const bool has_none = task.io.input_file.empty() && task.io.output_file.empty();
  if (overrides.file_io || (has_none && !named)) {
    task.io.input_file = task.name + ".in";
    task.io.output_file = task.name + ".out";
  }
  const auto name_from = [&](const std::string& typed, const char* option) {
    return data_file_name(substitute(typed, {{"problem", task.name}}), option);
  };
  if (!overrides.input_file.empty()) task.io.input_file = name_from(overrides.input_file, "--input-file");
  if (!overrides.output_file.empty()) task.io.output_file = name_from(overrides.output_file, "--output-file");
  task.io.allows_stdio |= overrides.allow_stdio;
}

void apply_grading_overrides(Problem& problem, const GradingOverrides& overrides) {
  const bool has_own_scoring = problem.task.scoring.is_scored;
  set_visibility(problem.task, overrides.test_rules);
  // Judging may stop at the first failure, and that of a visible test tells a student most.
  if ((problem.info.format == "plain" || problem.task.is<Suite>()) && problem.task.groups.size() == 1 &&
      problem.authoring.pending.empty())
    std::ranges::stable_partition(problem.task.tests, &TestCase::shared);
  std::vector<TestRule> weights = overrides.test_rules;
  std::erase_if(weights, [&](const TestRule& rule) { return !rule.points || !overrides.only_test.empty(); });
  if (has_own_scoring && !weights.empty())
    throw InputError(weights[0].where + ": " + problem.task.name +
                     " has its own scoring, so its tests take no points here");
  if (!overrides.only_test.empty()) {
    keep_one_test(problem, overrides.only_test, overrides.may_lack_answer);
    read_data_as_utf8(problem, overrides.encoding);
  }
  use_files(problem.task, overrides);
  warn_of_empty_picks(problem.task);
  if (!overrides.per_test_score && weights.empty()) return;
  if (problem.task.scoring.is_scored) log_note("--per-test-score: " + problem.task.name + " keeps its own scoring");
  // One test of a scored problem is all or nothing already, and its points are the checker's scale.
  if (!has_own_scoring) score_per_test(problem.task, weights, overrides.points);
}

}  // namespace gavel
