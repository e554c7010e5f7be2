#include "runner/judge/execute/described.hpp"

#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/judge.hpp"

namespace gavel {

DescribedResult ask_description(const Executor& executor, const OpenTest& test, int output) {
  using Kind = spec::Ruling::Kind;
  const std::string& source = executor.task.checking.description;
  const auto& description = executor.tools.descriptions.get(
      source, [&] { return std::make_shared<const spec::Description>(spec::parse_checker(source)); });
  const spec::Ruling ruling =
      spec::judge(*description, read_whole(test.input.get()), read_whole(output), read_whole(test.answer.get()));
  if (ruling.kind == Kind::right) return {};
  if (ruling.kind == Kind::wrong)
    return {
        {{Verdict::WA, ruling.message, ruling.public_message}}, ruling.offset, static_cast<std::uint64_t>(ruling.line)};
  CheckResult result{{Verdict::JE, ruling.message, "the problem's description or its test is at fault"}};
  result.bad_input = ruling.kind == Kind::bad_input;
  result.bad_answer = ruling.kind == Kind::bad_answer;
  if (result.bad_input) result.detail = ruling.message;
  return {result};
}

CheckResult cross_check(const Executor& executor, const OpenTest& test, int output, CheckResult checkers) {
  // A description gives no part of the points.
  if (checkers.verdict == Verdict::JE || (checkers.verdict == Verdict::WA && (checkers.score || checkers.share)))
    return checkers;
  const CheckResult own = ask_description(executor, test, output).result;
  if (own.verdict == checkers.verdict) return checkers;
  const auto told = [](const CheckResult& result) {
    return result.verdict == Verdict::AC ? "AC" : std::string(to_text(result.verdict)) + " (" + result.message + ")";
  };
  return {{Verdict::JE, "the checker says " + told(checkers) + ", but the description says " + told(own)}};
}

}  // namespace gavel
