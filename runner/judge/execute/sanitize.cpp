#include "runner/judge/execute/sanitize.hpp"

#include "runner/base/error.hpp"

namespace gavel {
namespace {

// The thorough checks make a binary search take linear time.
constexpr Bytes kLargestThoroughInput = kib(16);

ExplainedVerdict undefined_verdict(const std::string& kind, const std::string& text) {
  return {Verdict::RTE, "the program has undefined behaviour: " + text,
          "the program has undefined behaviour (" + kind + ")"};
}

}  // namespace

SanitizedRun run_sanitized(const Executor& executor, const OpenTest& test, Variants& variants) {
  SanitizedRun found{{"sanitize", "zero"}};
  VariantNames thorough = found.names;
  thorough.insert(thorough.begin() + 1, "thorough");
  // Those checks change the library's types, so not every source compiles with them.
  if (variants.has("thorough") && size_of(test.input.get()) <= kLargestThoroughInput &&
      variants.build(executor, thorough).program) {
    found.names = thorough;
  }
  const std::optional<TestRun> run = variants.run(executor, test, found.names, kSanitizedFactor);
  if (!run) {
    found.trouble = variants.build(executor, found.names).error;
  } else if (run->outcome.exited() && run->outcome.exit_code != 0) {
    found.report = read_sanitizer_report(run->outcome.errors);
  }
  if (run && run->result.verdict != Verdict::AC && !found.report)
    found.trouble = sanitizer_failure(run->outcome.errors);
  return found;
}

std::optional<ExplainedVerdict> find_undefined_behaviour(const Executor& executor, const OpenTest& test,
                                                         Variants& variants) {
  if (!variants.has("sanitize") || !variants.has("zero") || !variants.has("pattern")) return std::nullopt;
  Executor patient = executor;
  patient.times.solution = kSanitizedFactor * effective_limits(executor.task, test, nullptr).time;
  const SanitizedRun sanitized = run_sanitized(patient, test, variants);
  if (!sanitized.trouble.empty()) throw JudgeError("--sanitize: the sanitizers cannot be used: " + sanitized.trouble);
  // The sanitizers themselves may be what fills the stack or the memory.
  if (const auto& report = sanitized.report;
      report && !report->kind.empty() && report->kind != "stack" && report->kind != "memory") {
    return undefined_verdict(report->kind, report->text);
  }
  const auto verdict_with = [&](const char* name) {
    const std::optional<TestRun> run = variants.run(patient, test, {name}, kSanitizedFactor);
    return run ? run->result.verdict : Verdict::JE;
  };
  // Setting a large array touches memory that the program would have left alone.
  const auto fails = [](Verdict verdict) {
    return verdict != Verdict::AC && verdict != Verdict::MLE && verdict != Verdict::JE;
  };
  if (fails(verdict_with("pattern")) && verdict_with("zero") == Verdict::AC && fails(verdict_with("pattern")))
    return undefined_verdict("uninitialised", "it reads a variable or memory that has not been given a value");
  return std::nullopt;
}

}  // namespace gavel
