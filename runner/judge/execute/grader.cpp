#include "runner/judge/execute/grader.hpp"

#include <fmt/core.h>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/execute/tool_run.hpp"

namespace gavel {

Tally run_grader(const Executor& executor, const Group& group, const std::vector<Tally>& members) {
  std::string input;
  for (const Tally& member : members) {
    // The format knows no MLE or OLE.
    const bool overran = member.verdict == Verdict::MLE || member.verdict == Verdict::OLE;
    input += fmt::format("{} {}\n", to_text(overran ? Verdict::RTE : member.verdict), member.score);
  }
  const Fd input_file = sealed_file(input);
  const ToolRun run = run_tool(
      executor, {Role::grader, executor.task.scoring.grader.value(), group.grader_arguments, input_file.get()});

  const std::string who = "the grader, on the group '" + group.name + "', ";
  if (!run.outcome.exited_with(0)) throw JudgeError(who + run.ending());

  const std::vector<std::string> words = split_words(run.output);
  const std::optional<Verdict> verdict = words.size() == 2 ? parse_verdict(words[0]) : std::nullopt;
  const std::optional<double> score = words.size() == 2 ? parse_number(words[1]) : std::nullopt;
  if (!verdict || !score || !std::isfinite(*score) || verdict == Verdict::JE || verdict == Verdict::CE) {
    throw JudgeError(who + "printed \"" + excerpt(trim(run.output), 60) + "\", not a verdict and a score");
  }
  return {*verdict, *score};
}

}  // namespace gavel
