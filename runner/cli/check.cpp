#include <algorithm>
#include <iostream>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/destination.hpp"
#include "runner/cli/solve.hpp"
#include "runner/execute/test_run.hpp"
#include "runner/explain/pictures.hpp"
#include "runner/report/output_file.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr Bytes kLargestOutput = mib(4096);
constexpr Bytes kLargestImage = mib(64);

// PowerShell saves what a program prints as UTF-16.
Fd open_text_operand(const std::string& operand) {
  Fd file = open_operand(operand, kLargestOutput);
  const std::string start = read_start(file.get(), Bytes{2});
  const bool wide = (start == "\xFF\xFE" || start == "\xFE\xFF") && size_of(file.get()) <= kLargestData;
  return wide ? sealed_file(decode_marked(read_whole(file.get()))) : std::move(file);
}

// The problem's own test with this input, which brings its answer and its flags. Otherwise a stand-in without files.
TestCase test_for(const Problem& problem, std::string_view input) {
  for (const TestCase& test : problem.tests) {
    if (fs::file_size(test.input) == input.size() && read_file(test.input, kLargestData) == input) return test;
  }
  return stand_in_test(problem);
}

Fd find_answer(const Invocation& invocation, Engine& engine, const Problem& problem, const TestCase& test,
               std::string_view input) {
  if (invocation.has("answer")) return open_text_operand(invocation.text("answer"));
  if (!test.answer.empty()) return open_file(test.answer);
  if (!problem.checkers.empty() && !problem.workshop.checker_needs_answer) return sealed_file("");
  if (!problem.workshop.reference) {
    throw InputError(problem.name + " has no reference solution to make the answer with: give --answer FILE");
  }
  const ReferenceAnswer solved = solve_operand(engine, problem, invocation.operands[1], input);
  if (solved.kind == ReferenceAnswer::Kind::no_answer) {
    throw InputError(operand_name(invocation.operands[1]) + ": " + solved.text);
  }
  return sealed_file(solved.text);
}

void prepare_image(const Invocation& invocation, const Problem& problem) {
  if (!problem.visualizer && problem.checkers.empty()) {
    throw InputError("--image: " + problem.name + " has no output visualizer or checker that could draw one");
  }
  // A picture bears no sign of who drew it. A package keeps its own in folders, so one at its top is an earlier one.
  const fs::path image = destination_of(invocation.text("image"));
  const bool is_picture = contains(" .svg .png .jpg .jpeg ", " " + to_lower(image.extension().native()) + " ");
  const bool at_top = image.parent_path() == destination_of(problem.folder);
  require_destination(invocation, "image", {&problem, 1}, [&](std::string_view) { return is_picture && at_top; });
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
  write_report(file, [&](std::ostream& out) { out << picture->bytes; });
}

ExitCode run_check(const Invocation& invocation) {
  const std::string& input_operand = invocation.operands[1];
  const std::string& output_operand = invocation.operands[2];
  if ((input_operand == "-" ? 1 : 0) + (output_operand == "-" ? 1 : 0) + (invocation.text("answer") == "-" ? 1 : 0) >
      1) {
    throw InputError("only one file can be '-', as there is one stdin");
  }
  const Problem problem = open_problem(invocation.operands[0], invocation);
  require_batch(problem, "check");
  const bool draws = invocation.has("image");
  if (draws) prepare_image(invocation, problem);
  const std::string input = read_input_operand(input_operand);
  const Fd output = open_text_operand(output_operand);

  Engine engine(invocation, {&problem, 1}, 1);
  const TestCase test = test_for(problem, input);
  const Fd input_file = sealed_file(input);
  const Fd answer = find_answer(invocation, engine, problem, test, input);
  const Trial trial{engine.tools, problem, test, input_file.get(), answer.get()};
  Box& box = engine.sandbox.box();
  const TempFolder feedback;
  CheckResult checked = check_output(box, trial, output.get(), draws ? feedback.path() : fs::path());
  if (checked.verdict == Verdict::WA) award_points(problem, test, checked);
  if (checked.bad_input) throw InputError(operand_name(input_operand) + ": " + checked.detail);
  if (checked.verdict == Verdict::JE) {
    blame_input_if_invalid(engine, problem, input_operand, input);
    throw JudgeError(checked.message);
  }

  const bool accepted = checked.verdict == Verdict::AC;
  const bool stdout_taken = draws && destination_of(invocation.text("image")) == "-";
  std::ostream& out = stdout_taken ? std::cerr : std::cout;
  out << Style::of(stdout_taken ? STDERR_FILENO : STDOUT_FILENO).verdict(checked.verdict) << ": "
      << (accepted ? "the answer is right" : printable(checked.message)) << '\n';
  if (!accepted && !checked.detail.empty()) out << '\n' << checked.detail << '\n';
  out.flush();
  if (draws) {
    save_image(invocation.text("image"), draw_pictures(box, trial, output.get(), feedback.path(), kLargestImage),
               problem);
  }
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
                     comparison_options() + engine_options(),
          .run = run_check};
}

}  // namespace gavel::cli
