#include <fmt/core.h>

#include "runner/explain/exceptions.hpp"
#include "runner/explain/steps.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/model/rules/diagnostics.hpp"

namespace gavel {
namespace {

constexpr const char* kRefusedProcess = "it tries to start a process, which a submission may not";

std::optional<SourcePlace> place_of_failure(Inquiry& inquiry, const Outcome& plain) {
  const std::vector<std::string> files = inquiry.staged_names();
  if (const std::optional<SourcePlace> place = place_of_crash(plain.errors, files)) return place;
  const std::optional<TestRun> traced = inquiry.run_variant({"trace"}, inquiry.with_time(2), 2);
  return traced ? place_of_crash(traced->outcome.errors, files) : std::nullopt;
}

// C and C++ print no trace. The sanitizers give the place, if their run ends in the same way.
std::optional<Finding> find_abort(Inquiry& inquiry, const std::string& report) {
  if (inquiry.verdict != Verdict::RTE || !(report.starts_with("uncaught") || report.starts_with("failed assertion")))
    return std::nullopt;
  const Screening& screening = screening_of(inquiry);
  return exception_finding(inquiry, report,
                           screening.fault && screening.crash == report ? screening.fault->place : std::nullopt);
}

}  // namespace

std::optional<Finding> find_exception(Inquiry& inquiry) {
  if (!inquiry.plain) return std::nullopt;
  if (inquiry.is_c_or_cpp()) return find_abort(inquiry, crash_report(inquiry.plain->outcome.errors));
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
  return exception_finding(inquiry, report, place);
}

std::optional<Finding> find_refused_call(Inquiry& inquiry) {
  // system("pause") at the end of a program is refused too, and does no harm.
  if (!inquiry.plain || !inquiry.plain->outcome.process_refused) return std::nullopt;
  if (inquiry.verdict == Verdict::WA && !inquiry.plain->result.no_output) return std::nullopt;
  return observed({"refused", kRefusedProcess});
}

std::optional<Finding> find_bad_exit(Inquiry& inquiry) {
  const Task& task = inquiry.executor.task;
  if (!inquiry.plain || !inquiry.plain->outcome.exited() || inquiry.plain->outcome.exit_code == 0) return std::nullopt;
  if (inquiry.test.settings.exit_code != 0 || task.io.ignores_exit_code) return std::nullopt;
  // An exception after the last output says more.
  if (inquiry.plain->outcome.exit_code == 1 && !crash_report(inquiry.plain->outcome.errors).empty())
    return std::nullopt;
  if (!task.is<Batch>() || !task.io.output_file.empty() || !inquiry.test.answer) return std::nullopt;
  if (check_output(inquiry.executor, inquiry.test, inquiry.plain->output.get()).verdict != Verdict::AC)
    return std::nullopt;
  return Finding{.kind = "exit-code",
                 .text = fmt::format("the output is right, but the program ends with exit code {}; it must end with 0",
                                     inquiry.plain->outcome.exit_code),
                 .public_text = "the output is right, but the program must end with exit code 0"};
}

}  // namespace gavel
