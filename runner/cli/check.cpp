#include <unistd.h>

#include <iostream>

#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/check.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

ExitCode run_check(const Invocation& invocation) {
  const CheckRequest request{.problem = read_problem_request(invocation, invocation.operands[0]),
                             .input = invocation.operands[1],
                             .output = invocation.operands[2],
                             .answer = invocation.text("answer"),
                             .image = invocation.text("image"),
                             .engine = read_engine_options(invocation)};
  const auto [result, failure] = check(request, status_line());

  const bool accepted = result.verdict == Verdict::AC;
  const bool stdout_taken = !request.image.empty() && destination_of(request.image) == "-";
  std::ostream& out = stdout_taken ? std::cerr : std::cout;
  out << Style::of(stdout_taken ? STDERR_FILENO : STDOUT_FILENO).verdict(result.verdict) << ": "
      << (accepted ? "the answer is right" : printable(result.message)) << '\n';
  if (!accepted && !result.detail.empty()) out << '\n' << result.detail << '\n';
  out.flush();
  failure.rethrow();
  return accepted ? kDone : kFinding;
}

}  // namespace

Subcommand check_command() {
  return {.name = "check",
          .operands = "PROBLEM INPUT OUTPUT",
          .fewest_operands = 3,
          .most_operands = 3,
          .summary = "say whether an answer is right, and if not, why",
          .description =
              "Judges OUTPUT as an answer to INPUT, as grading would. Exits with 0 if it is right, and with\n"
              "1 and the reason if not. One of the files may be '-', for stdin.",
          .examples = {"gavel check pusher level.in my_answer.txt --image replay.svg",
                       "./solution < case.in | gavel check linkgame case.in -"},
          .options = Options{{"answer", "FILE",
                              "the jury's answer (default: that of the test with this input, or else the reference's)"},
                             {"image", "FILE", "save the picture that the problem draws of the answer"}} +
                     spec_option() + subtask_option() + comparison_options() + engine_options(),
          .run = run_check};
}

}  // namespace gavel::cli
