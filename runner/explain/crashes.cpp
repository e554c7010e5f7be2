#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "runner/explain/inquiry.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/model/rules/diagnostics.hpp"

namespace gavel {
namespace {

struct ExceptionKind {
  const char* kind;
  const char* public_text;
  std::array<std::string_view, 10> signs;
};

constexpr std::array kExceptionKinds{
    ExceptionKind{"stack",
                  "its recursion goes too deep",
                  {"RecursionError", "StackOverflow", "stack overflow", "call stack size", "overflowed its stack"}},
    ExceptionKind{"memory",
                  "it asks for more memory than it may have",
                  {"MemoryError", "OutOfMemory", "bad_alloc", "length_error", "bad_array_new_length", "out of memory",
                   "memory allocation of"}},
    ExceptionKind{"division-by-zero",
                  "it divides by zero",
                  {"ZeroDivision", "/ by zero", "divide by zero", "DivideByZero", "Division by zero", "divisor of zero",
                   "EDivByZero"}},
    ExceptionKind{"out-of-bounds",
                  "an index is out of range",
                  {"IndexError", "IndexOutOf", "index out of", "bounds out of range", "_M_range_check",
                   "basic_string::", "ArgumentOutOfRange", "ERangeError"}},
    ExceptionKind{
        "null",
        "it uses a value that is not there",
        {"NullPointer", "NullReference", "NoneType", "nil pointer", "of undefined", "of null", "`None` value"}},
    ExceptionKind{"overflow",
                  "a value does not fit its type",
                  {"OverflowError", "OverflowException", "with overflow", "integer overflow"}},
    ExceptionKind{"input",
                  "it reads more than the input holds, or in another form",
                  {"EOFError", "InputMismatch", "NumberFormat", "FormatException", "invalid literal for",
                   "could not convert string", "values to unpack", "No line found", "ParseIntError"}},
    ExceptionKind{"assertion", "an assertion fails", {"Assertion", "assertion"}}};

constexpr const char* kRefusedProcess = "it tries to start a process, which a submission may not";

std::optional<SourcePlace> place_of_failure(const Inquiry& inquiry, const Outcome& plain) {
  const std::vector<std::string> files = inquiry.staged_names();
  if (const std::optional<SourcePlace> place = place_of_crash(plain.errors, files)) return place;
  const std::optional<TestRun> traced = inquiry.run_variant("trace", 2, 2);
  return traced ? place_of_crash(traced->outcome.errors, files) : std::nullopt;
}

}  // namespace

Finding exception_finding(const std::string& report, std::optional<SourcePlace> place) {
  // The place is given beside it.
  const std::string text = report.ends_with(')') ? report.substr(0, report.rfind(" (line ")) : report;
  for (const ExceptionKind& known : kExceptionKinds) {
    if (std::ranges::any_of(known.signs, [&](std::string_view sign) { return !sign.empty() && contains(text, sign); }))
      return {known.kind, text, place, known.public_text};
  }
  return {"exception", text, place, "it stops with an error that it does not catch"};
}

std::optional<Finding> find_exception(const Inquiry& inquiry) {
  // C and C++ print no trace, so the sanitizers and the sampler find the place.
  if (!inquiry.plain || inquiry.variants.has("sanitize")) return std::nullopt;
  const Outcome& outcome = inquiry.plain->outcome;
  if (outcome.stopped_by != Limit::none) return std::nullopt;
  // Python ends with 1 after an exception that was not caught, so the program printed this one itself.
  if (contains(outcome.errors, "Traceback (most recent call last)") && outcome.exited() && outcome.exit_code > 1)
    return std::nullopt;
  const std::string report = crash_report(outcome.errors);
  const std::optional<SourcePlace> place = place_of_failure(inquiry, outcome);
  if (outcome.process_refused && contains(outcome.errors, "not permitted"))
    return Finding{"refused", kRefusedProcess, place};
  if (report.empty()) return std::nullopt;
  if (contains(report, "Read-only file system")) {
    // Python makes the locks that its processes will share before it starts any.
    const bool is_for_process = contains(outcome.errors, "/multiprocessing/");
    return Finding{"refused", is_for_process ? kRefusedProcess : "it tries to write a file where it may not", place};
  }
  return exception_finding(report, place);
}

std::optional<Finding> find_refused_call(const Inquiry& inquiry) {
  // system("pause") at the end of a program is refused too, and does no harm.
  if (!inquiry.plain || !inquiry.plain->outcome.process_refused) return std::nullopt;
  if (inquiry.verdict == Verdict::WA && !inquiry.plain->result.no_output) return std::nullopt;
  return Finding{"refused", std::string(kRefusedProcess) + "; that may be why it fails"};
}

std::optional<Finding> find_bad_exit(const Inquiry& inquiry) {
  const Task& task = inquiry.executor.task;
  if (!inquiry.plain || !inquiry.plain->outcome.exited() || inquiry.plain->outcome.exit_code == 0) return std::nullopt;
  if (inquiry.test.settings.exit_code != 0 || task.io.ignores_exit_code) return std::nullopt;
  if (!task.is<Batch>() || !task.io.output_file.empty() || !inquiry.test.answer) return std::nullopt;
  if (check_output(inquiry.executor, inquiry.test, inquiry.plain->output.get()).verdict != Verdict::AC)
    return std::nullopt;
  return Finding{.kind = "exit-code",
                 .text = fmt::format("the output is right, but the program ends with exit code {}; it must end with 0",
                                     inquiry.plain->outcome.exit_code),
                 .public_text = "the output is right, but the program must end with exit code 0"};
}

}  // namespace gavel
