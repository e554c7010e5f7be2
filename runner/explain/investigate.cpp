#include "runner/explain/investigate.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

constexpr std::chrono::seconds kInvestigationTime{30};
constexpr std::size_t kCodeColumns = 160;

using Step = std::optional<Finding> (*)(const Inquiry&);

std::optional<Finding> first_finding(const Inquiry& inquiry, std::initializer_list<Step> steps) {
  for (const Step step : steps) {
    if (std::optional<Finding> found = step(inquiry)) return found;
  }
  return std::nullopt;
}

std::optional<Finding> any_harmful_warning(const Inquiry& inquiry) { return find_harmful_warning(inquiry); }

// A slow program may also have a mistake that does not slow it.
std::optional<Finding> explain_long_run(const Inquiry& inquiry) {
  std::optional<Finding> sampled = ask_sampler(inquiry);
  if (sampled && sampled->kind == "waiting") return sampled;
  std::optional<Finding> undefined = ask_sanitizers(inquiry);
  if (undefined && (!sampled || undefined->kind == "missing-return" || undefined->place == sampled->place))
    return undefined;
  if (std::optional<Finding> unset = find_unset_memory(inquiry)) return unset;
  return sampled;
}

std::optional<Finding> explain_verdict(Inquiry& inquiry) {
  if (inquiry.verdict == Verdict::TLE || inquiry.verdict == Verdict::OLE) return explain_long_run(inquiry);
  inquiry.plain = inquiry.run_plain();
  if (inquiry.output_is_right()) return first_finding(inquiry, {ask_sanitizers, find_unset_memory});
  if (inquiry.plain->result.verdict == Verdict::AC) {
    return ask_sanitizers(inquiry).value_or(
        Finding{"unrepeatable", "it passed when it was run again, so it may depend on the time or on random numbers"});
  }
  if (inquiry.verdict == Verdict::MLE) return first_finding(inquiry, {find_exception, ask_sampler});
  if (inquiry.verdict == Verdict::WA) {
    return first_finding(inquiry, {find_windows_format, find_near_miss, ask_sanitizers, find_unset_memory,
                                   any_harmful_warning, find_refused_call});
  }
  return first_finding(inquiry, {find_exception, find_bad_exit, ask_sanitizers, find_unset_memory, ask_sampler,
                                 any_harmful_warning, find_refused_call});
}

Cause to_cause(const Inquiry& inquiry, const Finding& found) {
  Cause cause{.kind = found.kind,
              .text = found.text,
              .public_text = found.public_text.empty() ? found.text : found.public_text};
  if (!found.place) return cause;
  // A program can print any trace, and a number past its last line would carry a value of the test.
  const std::string source = inquiry.sources().at(found.place->file);
  const std::vector<std::string_view> lines = split_lines(source);
  if (found.place->line == 0 || found.place->line > lines.size()) return cause;
  cause.file = inquiry.variants.source().real_names[found.place->file];
  cause.line = found.place->line;
  cause.code = excerpt(replace_all(trim(lines[cause.line - 1]), "\t", " "), kCodeColumns);
  return cause;
}

}  // namespace

Executor Inquiry::with_time(double factor) const {
  // A run may take twice its limit on the clock, and a second more.
  const Seconds left = (Seconds(deadline - Clock::now()) - Seconds(1)) / 2;
  if (left < Seconds(0.5)) throw OutOfTime();
  Executor changed = executor;
  const Seconds usual = test.settings.time_limit.value_or(executor.task.limits.time.value());
  changed.times.solution = std::min(factor * usual, left);
  return changed;
}

std::optional<TestRun> Inquiry::run_variant(const std::string& name, double time_factor, unsigned memory_factor) const {
  if (!variants.has(name)) return std::nullopt;
  variants.build(with_time(1), {name});
  return variants.run(with_time(time_factor), test, {name}, memory_factor);
}

TestRun Inquiry::run_plain() const {
  const Solution unchecked{solution.program, solution.profile};
  return again_after_trouble(executor.box, [&] { return run_test(with_time(1), test, unchecked); });
}

std::vector<std::string> Inquiry::sources() const {
  const SolutionSource& own = variants.source();
  std::vector<std::string> texts(own.real_names.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (!own.real_names[index].empty())
      texts[index] = decode_source(own.source.files[index].content, own.source.encoding);
  }
  return texts;
}

Investigation investigate(const Executor& executor, const OpenTest& test, const Solution& solution, Verdict verdict) {
  if (!solution.variants || !solution.program) return {};
  Inquiry inquiry{executor, test, solution, *solution.variants, verdict, Clock::now() + kInvestigationTime};
  try {
    const std::optional<Finding> found = explain_verdict(inquiry);
    return {found ? std::optional(to_cause(inquiry, *found)) : std::nullopt};
  } catch (const OutOfTime&) {
    log_debug("no cause: its time ran out");
  } catch (const std::runtime_error& error) {
    log_debug(std::string("no cause: ") + error.what());
  }
  return {.finished = false};
}

}  // namespace gavel
