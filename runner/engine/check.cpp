#include "runner/engine/check.hpp"

#include <algorithm>

#include "runner/base/encoding.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/task_type.hpp"
#include "runner/grading/encodings.hpp"
#include "runner/problem/description.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestImage = mib(64);

Fd find_answer(const Engine& engine, const ReadyProblem& problem, const TestCase& test, const CheckRequest& request) {
  if (request.answer >= 0) return duplicate(request.answer);
  if (!test.answer.empty()) return open_file(test.answer);
  if (!problem->checkers.empty() && std::ranges::none_of(problem->checkers, &ProgramSpec::needs_answer)) {
    return sealed_file("");
  }
  if (task_of(*problem).takes_outputs)
    throw InputError(request.input.name + ": not an input of " + problem->name +
                     " whose answer it has: give --answer FILE");
  if (!problem->reference) {
    throw InputError(problem->name + " has no reference solution to make the answer with: give --answer FILE");
  }
  const ReferenceAnswer answer = solve(engine, problem, request.input);
  if (answer.kind == ReferenceAnswer::Kind::no_answer) throw InputError(request.input.name + ": " + answer.text);
  return sealed_file(answer.text);
}

// As in grading, an output is right if it is so in any likely encoding. Leaves the texts that passed in the arguments.
CheckResult judge_in_likely_encodings(const Executor& executor, OpenTest& test, Fd& output, const fs::path& feedback) {
  CheckResult result = right_or_wrong(executor, test, output.get(), feedback);
  if (result.verdict != Verdict::WA || task_of(executor.problem).takes_outputs || size_of(output.get()) > kLargestData)
    return result;
  const std::string printed = read_whole(output.get());
  const std::string answer = read_whole(test.answer.get());
  ForeignText got;
  ForeignText wanted;
  got.add("the output", printed);
  wanted.add("the answer", answer);
  std::set<std::string> encodings = got.other_encodings;
  encodings.insert(wanted.other_encodings.begin(), wanted.other_encodings.end());
  for (const std::string& encoding : encodings) {
    OpenTest reread{test.settings, duplicate(test.input.get()), sealed_file(decode_text(answer, encoding).text)};
    Fd text = sealed_file(decode_text(printed, encoding).text);
    if (right_or_wrong(executor, reread, text.get()).verdict != Verdict::AC) continue;
    test.answer = std::move(reread.answer);
    output = std::move(text);
    return right_or_wrong(executor, test, output.get(), feedback);
  }
  if (const auto doubt = possible_misreading(got, wanted)) throw JudgeError(*doubt + "; save it as UTF-8");
  return result;
}

// A .ctd file is as strict about blanks as about values, so it only warns.
void require_described(const Problem& problem, const UserInput& input) {
  for (const auto& description : problem.descriptions) {
    const bool is_spec = description->kind == InputDescription::Kind::spec;
    const std::optional<std::string> fault =
        description->fault_in(input.text, Blanks::loose, is_spec ? problem.subtask : "");
    if (fault && is_spec) throw InputError(input.name + ": not a valid input: " + *fault);
    if (fault) log_warning(input.name + ": not a valid input: " + *fault);
  }
}

}  // namespace

CheckedOutput check(const Engine& engine, const ReadyProblem& problem, const CheckRequest& request) {
  require_checkable_output(*problem);
  const Executor executor = engine.runtime().executor(*problem);
  const TestCase settings = test_with_input(*problem, request.input.text);
  require_described(*problem, request.input);
  OpenTest test{settings, sealed_file(request.input.text), find_answer(engine, problem, settings, request)};
  Fd output = duplicate(request.output);
  const TempFolder feedback;
  CheckedOutput checked{judge_in_likely_encodings(executor, test, output, request.draw ? feedback.path() : fs::path())};
  if (checked.result.bad_input) throw InputError(request.input.name + ": " + checked.result.detail);
  if (checked.result.verdict == Verdict::JE) {
    blame_input_if_invalid(executor, request.input);
    throw JudgeError(checked.result.message);
  }
  if (request.draw) checked.drawn = draw_pictures(executor, test, output.get(), feedback.path(), kLargestImage);
  return checked;
}

}  // namespace gavel
