#include <algorithm>
#include <iostream>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/cli/destination.hpp"
#include "runner/cli/operands.hpp"
#include "runner/engine/check.hpp"
#include "runner/problem/windows_text.hpp"
#include "runner/report/earlier.hpp"
#include "runner/report/output_file.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr Bytes kLargestOutput = mib(4096);

// PowerShell saves what a program prints as UTF-16.
Fd open_text_operand(const std::string& operand) {
  Fd file = open_operand(operand, kLargestOutput);
  const std::string start = read_start(file.get(), Bytes{2});
  const bool wide = (start == "\xFF\xFE" || start == "\xFE\xFF") && size_of(file.get()) <= kLargestData;
  if (!wide) return file;
  const std::string bytes = read_whole(file.get());
  return sealed_file(from_windows_text(bytes).value_or(bytes));
}

void prepare_image(const Invocation& invocation, const Problem& problem) {
  if (!problem.visualizer && problem.checkers.empty()) {
    throw InputError("--image: " + problem.name + " has no output visualizer or checker that could draw one");
  }
  // A package keeps its own pictures in folders. Whether any other file is an earlier one shows once it is drawn.
  const fs::path folder = destination_of(invocation.text("image")).parent_path();
  const bool is_packaged = lies_in(folder, problem.folder) && folder != resolved(problem.folder);
  require_destination(invocation, "image", {&problem, 1}, [&](const fs::path&) { return !is_packaged; });
}

// Of several pictures, the first that is of the file's type.
void save_image(const fs::path& file, const Drawn& drawn, const Problem& problem) {
  if (drawn.pictures.empty() && !drawn.fault.empty()) throw JudgeError("--image: " + drawn.fault);
  if (drawn.pictures.empty()) throw InputError("--image: " + problem.name + " drew no picture of this answer");
  if (!drawn.fault.empty()) log_warning(drawn.fault);
  const auto type_of = [](const fs::path& name) { return to_lower(name.extension().native()); };
  auto picture =
      std::ranges::find(drawn.pictures, type_of(file), [&](const Picture& one) { return type_of(one.name); });
  if (picture == drawn.pictures.end()) {
    picture = drawn.pictures.begin();
    if (file.has_extension()) log_warning(file.string() + ": the picture is a " + type_of(picture->name) + " file");
  }
  require_replaceable(file, "image", [&](const fs::path& old) { return is_drawn_like(old, picture->bytes); });
  write_report(file, [&](std::ostream& out) { out << picture->bytes; });
}

ExitCode run_check(const Invocation& invocation) {
  const std::string& input_operand = invocation.operands[1];
  const std::string& output_operand = invocation.operands[2];
  if ((input_operand == "-" ? 1 : 0) + (output_operand == "-" ? 1 : 0) + (invocation.text("answer") == "-" ? 1 : 0) >
      1) {
    throw InputError("only one file can be '-', as there is one stdin");
  }
  const Problem loaded = open_problem(invocation.operands[0], invocation.text("format"));
  const Overrides overrides = read_overrides(invocation);
  require_checkable_output(loaded);
  const bool draws = invocation.has("image");
  if (draws) prepare_image(invocation, with_overrides(loaded, overrides));
  UserInput input = read_input_operand(input_operand);
  const Fd output = open_text_operand(output_operand);
  const Fd answer = invocation.has("answer") ? open_text_operand(invocation.text("answer")) : Fd();

  const Engine engine(read_engine_options(invocation, 1), {&loaded, 1}, overrides, status_line());
  const ReadyProblem problem = prepare(engine, loaded, overrides, kOnlyPrograms);
  const auto [result, drawn] = check(engine, problem, {std::move(input), output.get(), answer.get(), draws});

  const bool accepted = result.verdict == Verdict::AC;
  const bool stdout_taken = draws && destination_of(invocation.text("image")) == "-";
  std::ostream& out = stdout_taken ? std::cerr : std::cout;
  out << Style::of(stdout_taken ? STDERR_FILENO : STDOUT_FILENO).verdict(result.verdict) << ": "
      << (accepted ? "the answer is right" : printable(result.message)) << '\n';
  if (!accepted && !result.detail.empty()) out << '\n' << result.detail << '\n';
  out.flush();
  if (draws) save_image(invocation.text("image"), drawn, *problem);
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
          .options = Options{{"answer", "FILE", "the jury's answer (default: the reference solution's)"},
                             {"image", "FILE", "save the picture that the problem draws of the answer"}} +
                     spec_option() + subtask_option() + comparison_options() + engine_options(),
          .run = run_check};
}

}  // namespace gavel::cli
