#include "runner/base/log.hpp"
#include "runner/execute/sanitize.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/language/diagnostics.hpp"

namespace gavel {
namespace {

// A report may quote an index or an operand.
std::string without_values(const std::string& kind) {
  static const std::map<std::string, std::string> texts{{"out-of-bounds", "it reaches outside an array or container"},
                                                        {"overflow", "a value does not fit its type"},
                                                        {"division-by-zero", "it divides by zero"},
                                                        {"null", "it follows a null pointer"},
                                                        {"bad-pointer", "it uses a pointer that is not valid"},
                                                        {"missing-return", "a function ends without returning a value"},
                                                        {"stack", "the stack overflows"},
                                                        {"memory", "it asks for more memory than there is"}};
  return texts.contains(kind) ? texts.at(kind) : "it does something that the language leaves undefined";
}

// Unset variables hold zero under the sanitizers, so that zero may be one.
bool zero_was_unset(const Inquiry& inquiry, const SanitizerReport& report) {
  if (report.kind != "null" && report.kind != "division-by-zero") return false;
  const std::optional<TestRun> zero = inquiry.run_variant("zero", 1, kSanitizedFactor);
  const std::optional<TestRun> pattern = inquiry.run_variant("pattern", 1, kSanitizedFactor);
  return zero && pattern && zero->outcome.signal != pattern->outcome.signal;
}

}  // namespace

std::optional<Finding> ask_sanitizers(const Inquiry& inquiry) {
  if (!inquiry.variants.has("sanitize") || !inquiry.variants.has("zero")) return std::nullopt;
  const bool is_long = inquiry.verdict == Verdict::TLE || inquiry.verdict == Verdict::OLE;
  const SanitizedRun run = run_sanitized(inquiry.with_time(is_long ? 1 : kSanitizedFactor), inquiry.test, inquiry.variants);
  if (!run.trouble.empty()) log_debug("the sanitizers cannot be used: " + run.trouble);
  if (!run.report) return std::nullopt;
  const SanitizerReport& report = *run.report;
  const bool crashed = inquiry.plain && inquiry.plain->outcome.signal != 0;
  // The sanitizers themselves may be what fills the stack or the memory.
  if (!crashed && (report.kind.empty() || report.kind == "stack" || report.kind == "memory")) return std::nullopt;

  const std::vector<SourcePlace> places = inquiry.variants.places(inquiry.executor, run.names, {report.trace}).front();
  const std::optional<SourcePlace> place = places.empty() ? std::nullopt : std::optional(places.front());
  if (report.kind.empty()) {
    const std::string words = inquiry.plain ? crash_report(inquiry.plain->outcome.errors) : "";
    return words.empty() ? Finding{"exception", "it calls abort()", place} : exception_finding(words, place);
  }
  if (std::optional<Finding> format = place ? find_harmful_warning(inquiry, place) : std::nullopt) return format;
  if (zero_was_unset(inquiry, report)) return std::nullopt;
  const char* doubt = crashed || inquiry.output_is_right() ? "" : ", which may be why it fails";
  return Finding{report.kind, report.text + doubt, place, without_values(report.kind) + doubt};
}

}  // namespace gavel
