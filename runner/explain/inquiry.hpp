#pragma once

#include "runner/judge/execute/variants.hpp"

// What the steps of one investigation share.
namespace gavel {

struct Finding {
  std::string kind;
  std::string text;
  std::optional<SourcePlace> place;
  std::string public_text;  // for one whose text may quote the test; otherwise that serves
};

// Ends an investigation.
struct OutOfTime {};

struct Inquiry {
  const Executor& executor;
  const OpenTest& test;
  const Solution& solution;
  Variants& variants;
  Verdict verdict;  // that is to be explained
  Clock::time_point deadline;
  std::optional<TestRun> plain;  // the graded build once more, unless it ran out of time or printed too much

  // For runs with this multiple of the time limit, or what is left. Throws OutOfTime if too little is.
  Executor with_time(double factor) const;
  // These give nothing if it cannot be built so.
  std::optional<TestRun> run_variant(const std::string& name, double time_factor, unsigned memory_factor) const;
  TestRun run_plain() const;

  // Whether the verdict came from --sanitize alone.
  bool output_is_right() const { return plain && plain->result.verdict == Verdict::AC && executor.task.sanitizes; }
  std::vector<std::string> staged_names() const { return variants.staged_names(executor.tools.builder().languages()); }
  // As UTF-8; empty for a driver's file.
  std::vector<std::string> sources() const;
};

// Each step gives nothing where it has no evidence.

// near_miss.cpp: the output is right but for its form.
std::optional<Finding> find_near_miss(const Inquiry& inquiry);

// undefined.cpp: what the sanitizers report of C and C++.
std::optional<Finding> ask_sanitizers(const Inquiry& inquiry);

// unset.cpp: the result depends on memory that was never set.
std::optional<Finding> find_unset_memory(const Inquiry& inquiry);
std::vector<CompilerWarning> unset_warnings(const Inquiry& inquiry);
// Says which value it is, and where it is read, as far as the compiler or Valgrind can tell. `proof` ends the sentence.
Finding locate_unset(const Inquiry& inquiry, const std::string& proof);

// warnings.cpp: a format that works only on Windows, and the compiler's warnings.
std::optional<Finding> find_windows_format(const Inquiry& inquiry);
std::optional<Finding> find_harmful_warning(const Inquiry& inquiry, std::optional<SourcePlace> only_at = {});

// crashes.cpp: an exception, a refused call, or an exit code.
std::optional<Finding> find_exception(const Inquiry& inquiry);
std::optional<Finding> find_refused_call(const Inquiry& inquiry);
std::optional<Finding> find_bad_exit(const Inquiry& inquiry);
// The kind of an exception, by the words of its report.
Finding exception_finding(const std::string& report, std::optional<SourcePlace> place);

// sampling.cpp: where the time, the memory or the output goes.
std::optional<Finding> ask_sampler(const Inquiry& inquiry);

}  // namespace gavel
