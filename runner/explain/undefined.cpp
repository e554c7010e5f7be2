#include <csignal>

#include "runner/explain/steps.hpp"
#include "runner/judge/execute/sanitize.hpp"
#include "runner/model/rules/diagnostics.hpp"

namespace gavel {
namespace {

// Up to this size, compiling takes longer than running without optimisation.
constexpr Bytes kLargestUnoptimisedInput = kib(16);

// A report may quote an index or an operand.
std::string without_values(const std::string& kind) {
  static const std::map<std::string, std::string> texts{
      {"out-of-bounds", "it reaches outside an array or container"},
      {"overflow", "a value does not fit its type"},
      {"division-by-zero", "it divides by zero"},
      {"null", "it follows a null pointer"},
      {"bad-pointer", "it uses a pointer that is not valid"},
      {"missing-return", "a function ends without returning a value"}};
  return texts.contains(kind) ? texts.at(kind) : "it does something that the language leaves undefined";
}

Screening::Fault with_place(Inquiry& inquiry, const VariantNames& names, const SanitizerReport& report) {
  const std::vector<SourcePlace> places = inquiry.variants.places(inquiry.executor, names, {report.trace}).front();
  return {report, places.empty() ? std::nullopt : std::optional(places.front())};
}

Screening screen(Inquiry& inquiry, const VariantNames& names) {
  const Executor patient = inquiry.with_time(inquiry.plain ? kSanitizedFactor : 1);
  const std::optional<TestRun> run = inquiry.run_variant(names, patient, kSanitizedFactor);
  if (!run) return {};
  const std::string& errors = run->outcome.errors;
  if (const std::string failure = sanitizer_failure(errors); !failure.empty()) throw JudgeError(failure);
  Screening screening{.warnings = inquiry.variants.warnings(inquiry.executor, names),
                      .crash = crash_report(errors),
                      .behaviour = behaviour_of(run)};
  for (const SanitizerReport& report : read_overflows(errors))
    screening.overflows.push_back(with_place(inquiry, names, report));
  const std::optional<SanitizerReport> last = read_sanitizer_report(errors);
  if (last && last->kind != "overflow" && run->outcome.exited() && run->outcome.exit_code != 0)
    screening.fault = with_place(inquiry, names, *last);
  return screening;
}

// The sanitizers themselves may be what fills the stack or the memory, and an abort() is the program's own.
bool is_undefined(const SanitizerReport& report) {
  return !report.kind.empty() && report.kind != "stack" && report.kind != "memory";
}

// Whether the processor itself stops at such a fault, with the signal that ended the graded run.
bool is_the_crash(const Screening::Fault& fault, int signal) {
  const bool is_trap = signal == SIGILL || signal == SIGTRAP;
  if (fault.kind == "division-by-zero") return signal == SIGFPE || is_trap;
  if (fault.kind == "null") return signal == SIGSEGV || is_trap;
  return fault.signal != 0 && fault.signal == signal;
}

Finding finding_of(const Screening::Fault& fault) {
  return {fault.kind, fault.text, fault.place, without_values(fault.kind)};
}

}  // namespace

const Screening& screening_of(Inquiry& inquiry) {
  if (inquiry.screening) return *inquiry.screening;
  VariantNames names{"sanitize", "zero", "screening"};
  const bool is_small = size_of(inquiry.test.input.get()) <= kLargestUnoptimisedInput;
  if (is_small) names.emplace_back("unoptimised");
  std::erase_if(names, [&](const std::string& name) { return !inquiry.variants.has(name); });
  inquiry.screening = screen(inquiry, names);
  // The library's thorough checks are slow to compile, so they are kept for a crash that nothing else shows.
  if (is_small && !inquiry.screening->fault && inquiry.graded().signal != 0) {
    names.emplace_back("thorough");
    inquiry.screening->fault = screen(inquiry, names).fault;
  }
  return *inquiry.screening;
}

std::optional<Finding> find_fault(Inquiry& inquiry) {
  const Screening& screening = screening_of(inquiry);
  if (!screening.fault || !is_undefined(*screening.fault)) return std::nullopt;
  if (is_the_crash(*screening.fault, inquiry.graded().signal)) return finding_of(*screening.fault);
  return observed(finding_of(*screening.fault));
}

std::optional<Finding> find_hidden_fault(Inquiry& inquiry) {
  const SanitizedRun run = run_sanitized(inquiry.with_time(kSanitizedFactor), inquiry.test, inquiry.variants);
  if (!run.trouble.empty()) throw JudgeError(run.trouble);
  if (!run.report || !is_undefined(*run.report)) return std::nullopt;
  return finding_of(with_place(inquiry, run.names, *run.report));
}

}  // namespace gavel
