#include "runner/base/log.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/judge/execute/sanitize.hpp"
#include "runner/model/rules/diagnostics.hpp"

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

// Unset variables hold zero under the sanitizers, so what they report may be only the effect of that zero.
bool depends_on_unset(const Inquiry& inquiry, const SanitizerReport& report, const VariantNames& names, double time) {
  const bool is_suspect =
      report.kind == "null" || report.kind == "division-by-zero" || !unset_warnings(inquiry).empty();
  if (!is_suspect || !inquiry.variants.has("pattern")) return false;
  VariantNames more{"pattern"};
  if (names.back() == "wrapping") more.emplace_back("wrapping");
  const SanitizedRun other = run_sanitized(inquiry.with_time(time), inquiry.test, inquiry.variants, more);
  return other.trouble.empty() && (!other.report || other.report->text != report.text);
}

// Such a fault crashes nothing by itself, and a hash function commits it on purpose.
bool is_arithmetic(const SanitizedRun& run) {
  return run.report && (run.report->kind == "overflow" || run.report->kind == "undefined");
}

}  // namespace

std::optional<Finding> ask_sanitizers(const Inquiry& inquiry) {
  if (!inquiry.variants.has("sanitize") || !inquiry.variants.has("zero")) return std::nullopt;
  const double time = inquiry.plain ? kSanitizedFactor : 1;
  const bool crashed = inquiry.plain && inquiry.plain->outcome.signal != 0;
  SanitizedRun run = run_sanitized(inquiry.with_time(time), inquiry.test, inquiry.variants);
  if (crashed && is_arithmetic(run) && inquiry.variants.has("wrapping")) {
    SanitizedRun further = run_sanitized(inquiry.with_time(time), inquiry.test, inquiry.variants, {"zero", "wrapping"});
    if (further.report) run = std::move(further);
  }
  if (!run.trouble.empty()) log_debug("the sanitizers cannot be used: " + run.trouble);
  if (!run.report) return std::nullopt;
  const SanitizerReport& report = *run.report;
  // The sanitizers themselves may be what fills the stack or the memory.
  if (!crashed && (report.kind.empty() || report.kind == "stack" || report.kind == "memory")) return std::nullopt;

  const std::vector<SourcePlace> places = inquiry.variants.places(inquiry.executor, run.names, {report.trace}).front();
  const std::optional<SourcePlace> place = places.empty() ? std::nullopt : std::optional(places.front());
  if (report.kind.empty()) {
    const std::string words = inquiry.plain ? crash_report(inquiry.plain->outcome.errors) : "";
    return words.empty() ? Finding{"exception", "it calls abort()", place} : exception_finding(words, place);
  }
  if (std::optional<Finding> format = place ? find_harmful_warning(inquiry, place) : std::nullopt) return format;
  if (depends_on_unset(inquiry, report, run.names, time)) {
    std::optional<Finding> proved = find_unset_memory(inquiry);
    return proved ? proved : locate_unset(inquiry, ", which may be why it fails");
  }
  const char* doubt =
      (crashed && !is_arithmetic(run)) || inquiry.output_is_right() ? "" : ", which may be why it fails";
  return Finding{report.kind, report.text + doubt, place, without_values(report.kind) + doubt};
}

}  // namespace gavel
