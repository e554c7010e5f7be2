#pragma once

#include "runner/judge/execute/task_type.hpp"
#include "runner/program/traces/traces.hpp"

namespace gavel {

// Of a language's variants, in the order that they are applied.
using VariantNames = std::vector<std::string>;

// A solution built in other ways than the one that is graded, each when it is first wanted. Any thread may use it.
// Places count the solution's own files alone, and not a driver's.
class Variants {
 public:
  explicit Variants(SolutionSource source) : source_(std::move(source)) {}

  const SolutionSource& source() const { return source_; }
  // Whether the language has it, and the machine has what it needs.
  bool has(const std::string& name) const;

  const Build& build(const Executor& executor, const VariantNames& names);
  // With `memory_factor` times the memory, and no limit on stderr. Nothing if it cannot be built so.
  std::optional<TestRun> run(const Executor& executor, const OpenTest& test, const VariantNames& names,
                             unsigned memory_factor);

  // The names by which a running program knows its files.
  std::vector<std::string> staged_names(const Languages& languages) const;
  // For each trace of that build, its places, the innermost first. A frame is an address, or names a file and line.
  std::vector<std::vector<SourcePlace>> places(const Executor& executor, const VariantNames& names,
                                               const std::vector<std::string>& traces);
  std::vector<CompilerWarning> warnings(const Executor& executor, const VariantNames& names);

 private:
  const SolutionSource source_;
  OnceMap<Build> builds_;
};

// The solution as it is graded, which can also be built in variants.
Solution solution_of(const SolutionSource& source, std::shared_ptr<const Program> program);

}  // namespace gavel
