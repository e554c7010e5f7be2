#include "runner/explain/inquiry.hpp"

#include <algorithm>

#include "runner/base/unicode.hpp"
#include "runner/model/rules/classify.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/traces/stack_samples.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

// Processor time, so that a busy machine gets as far as an idle one.
constexpr Seconds kInvestigationTime{60};
// A run that uses less processor time than this, and still does not end, is waiting for something.
constexpr Seconds kIdleTime{0.1};

// Whether it had work to do, and its wall time was over before it had been given its time limit.
bool was_starved(const TestRun& run) {
  const Outcome& outcome = run.outcome;
  return outcome.stopped_by == Limit::wall && outcome.cpu > kIdleTime && outcome.cpu < run.limits.cpu / kOvertime &&
         std::ranges::none_of(read_samples(outcome.errors), &StackSample::is_wait);
}

}  // namespace

Behaviour behaviour_of(const std::optional<TestRun>& run) {
  if (!run) return {};
  const Verdict verdict = run->result.verdict;
  // What a stopped run has printed depends on its speed.
  if (verdict == Verdict::TLE || verdict == Verdict::OLE) return {Verdict::TLE};
  const bool has_output = verdict == Verdict::WA && run->output;
  return {verdict, run->outcome.signal, has_output ? read_start(run->output.get(), mib(8)) : ""};
}

Inquiry::Inquiry(const Executor& its_executor, const OpenTest& failed, const Solution& its_solution,
                 Verdict its_verdict)
    : executor(its_executor),
      test(failed),
      solution(its_solution),
      variants(*its_solution.variants),
      verdict(its_verdict) {
  const SolutionSource& own = variants.source();
  for (std::size_t index = 0; index < own.real_names.size(); ++index) {
    const bool is_own = !own.real_names[index].empty();
    sources.push_back(is_own ? decode_source(own.source.files[index].content, own.source.encoding) : "");
    const std::string& name = own.source.files[index].name;
    const bool is_code = is_header_name(name) || executor.tools.builder().languages().of_file(name) != nullptr ||
                         own.real_names.size() == 1;
    code.push_back(read_code(is_code ? sources.back() : "", own.language, executor.task.build.judge_macro));
  }
}

Executor Inquiry::with_time(double factor) const {
  Executor changed = executor;
  changed.times.solution = factor * test.settings.time_limit.value_or(executor.task.limits.time.value());
  return changed;
}

std::shared_ptr<const Program> Inquiry::build(Variants& of, const VariantNames& names) const {
  const Build& built = of.build(executor, names);
  if (built.hit_limit) throw JudgeError("a build was stopped: " + built.error);
  return built.program;
}

TestRun Inquiry::steadily(const std::function<TestRun()>& attempt) {
  if (spent_ > kInvestigationTime) throw JudgeError("its runs have taken " + to_text(spent_));
  const auto is_in_doubt = [&](const TestRun& run) {
    if (!run.failed_in_doubt()) return false;
    if (run.outcome.disturbed) return true;
    return run.result.verdict == Verdict::TLE && (verdict != Verdict::TLE || was_starved(run));
  };
  TestRun run = again_if_in_doubt(executor.box, attempt, is_in_doubt);
  if (is_in_doubt(run)) throw JudgeError("the machine may have slowed a run");
  spent_ += run.outcome.cpu;
  return run;
}

TestRun Inquiry::run(const std::shared_ptr<const Program>& program, const OpenTest& on, double time_factor) {
  return steadily([&] { return run_test(with_time(time_factor), on, {program, solution.profile}); });
}

std::optional<TestRun> Inquiry::run_variant(const VariantNames& names, const Executor& with, unsigned memory_factor,
                                            Variants* of) {
  Variants& program = of != nullptr ? *of : variants;
  const auto is_there = [&](const std::string& name) { return variants.has(name); };
  if (!std::ranges::all_of(names, is_there) || !build(program, names)) return std::nullopt;
  return steadily([&] { return program.run(with, test, names, memory_factor).value(); });
}

bool Inquiry::mentions(SourcePlace place, std::string_view word) const {
  return std::ranges::any_of(code.at(place.file).tokens(),
                             [&](const Token& token) { return token.line == place.line && token.text == word; });
}

}  // namespace gavel
