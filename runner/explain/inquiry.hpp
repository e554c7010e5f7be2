#pragma once

#include "runner/judge/execute/variants.hpp"
#include "runner/program/source/lexer.hpp"
#include "runner/program/traces/sanitizer_report.hpp"

// What the steps of one investigation share.
namespace gavel {

struct Finding {
  std::string kind;
  std::string text;
  std::optional<SourcePlace> place;
  std::string public_text;  // for one whose text may quote the test; otherwise that serves
  bool is_tested = true;
};

inline Finding observed(Finding found) {
  found.is_tested = false;
  return found;
}

// All that a contestant would call the result of a run.
struct Behaviour {
  Verdict verdict = Verdict::JE;
  int signal = 0;
  std::string output;

  bool operator==(const Behaviour&) const = default;
};
Behaviour behaviour_of(const std::optional<TestRun>& run);

// One run of a C or C++ program under the sanitizers, with unset variables at zero. It goes on after an overflow.
struct Screening {
  struct Fault : SanitizerReport {
    std::optional<SourcePlace> place;
  };

  std::vector<CompilerWarning> warnings;
  std::vector<Fault> overflows;
  std::optional<Fault> fault;  // that stopped it
  std::string crash;           // see crash_report()
  Behaviour behaviour;
};

// Its runs throw a JudgeError if the machine may have changed their result, or if they have taken too long in all.
class Inquiry {
 public:
  Inquiry(const Executor& its_executor, const OpenTest& failed, const Solution& its_solution, Verdict its_verdict);

  const Executor& executor;
  const OpenTest& test;
  const Solution& solution;
  Variants& variants;
  const Verdict verdict;               // that is to be explained
  std::vector<std::string> sources;    // as UTF-8; empty for a driver's file
  std::vector<Code> code;              // of each source
  std::optional<TestRun> plain;        // the graded build once more, unless it ran out of time or printed too much
  std::optional<Screening> screening;  // see screening_of()

  // With this multiple of the time limit.
  Executor with_time(double factor) const;
  // Null if it does not compile.
  std::shared_ptr<const Program> build(Variants& of, const VariantNames& names = {}) const;
  // Under the problem's own rules, but for --sanitize.
  TestRun run(const std::shared_ptr<const Program>& program, const OpenTest& on, double time_factor = 1);
  // Of the solution, unless `of` is another program. Nothing if it cannot be built so.
  std::optional<TestRun> run_variant(const VariantNames& names, const Executor& with, unsigned memory_factor,
                                     Variants* of = nullptr);

  Behaviour graded() const { return plain ? behaviour_of(plain) : Behaviour{Verdict::TLE}; }
  // With half the time, a run that is only about as slow as the limit does not pass by chance.
  double time_to_pass() const { return verdict == Verdict::TLE ? 0.5 : 1; }
  bool is_c_or_cpp() const { return variants.has("sanitize") && variants.has("zero") && variants.has("pattern"); }
  std::vector<std::string> staged_names() const { return variants.staged_names(executor.tools.builder().languages()); }
  // Whether that line has this name or mark, outside comments and literals.
  bool mentions(SourcePlace place, std::string_view word) const;

 private:
  TestRun steadily(const std::function<TestRun()>& attempt);

  Seconds spent_{};
};

}  // namespace gavel
