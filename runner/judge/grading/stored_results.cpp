#include "runner/judge/grading/stored_results.hpp"

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/variants.hpp"
#include "runner/model/unanswered.hpp"

namespace gavel {
namespace {

// Raise it when investigations change, so that what older ones have found is not shown again.
constexpr const char* kCauseRules = "2";

// The form of the input decides no result, but it shows which case failed.
std::string evidence_suffix(const Task& task) {
  return " evidence" + (task.input_form ? sha256(task.input_form->source).substr(0, 16) : "");
}

// A compiler's messages name the files, whose names are no part of the program's key.
std::string build_item(const Source& source) {
  Fingerprint names;
  for (const SourceFile& file : source.files) names.add(file.name);
  return "build " + names.finish().substr(0, 16);
}

// Installing the library changes the result, but nothing that is part of its key.
bool lacks_a_library(std::string_view errors) {
  return std::ranges::any_of(
      std::array{"ModuleNotFoundError", "ImportError", "Cannot find module", "No such file or directory",
                 "cannot find -l", "does not exist", "cannot find package", "shared libraries"},
      [&](const char* words) { return contains(errors, words); });
}

}  // namespace

StoredResults::StoredResults(ResultStore& store, Keys& keys, const Task& task, const SolutionSource& solution,
                             bool afresh)
    : store_(store),
      keys_(keys),
      task_(task),
      solution_(solution),
      program_(keys.program(task, solution)),
      build_item_(build_item(solution.source)),
      evidence_suffix_(evidence_suffix(task)),
      records_(afresh ? ResultStore::Records() : store.get(program_)) {}

std::optional<BuildRecord> StoredResults::find_build() const {
  const auto record = records_.find(build_item_);
  if (record == records_.end()) return std::nullopt;
  BuildRecord build;
  decode(record->second, build);
  return build;
}

std::optional<TestResult> StoredResults::find_test(std::size_t test, bool with_evidence) const {
  // The output of an unanswered test is what is wanted of it, and that is not stored.
  if (records_.empty() || is_unanswered(task_.tests[test])) return std::nullopt;
  const std::string& key = keys_.test(task_, test);
  const auto record = records_.find(key);
  if (record == records_.end() || record->second.empty()) return std::nullopt;
  TestResult result{.name = task_.tests[test].name, .index = test, .shared = task_.tests[test].shared, .cached = true};
  decode(record->second, result);
  if (!with_evidence || result.verdict == Verdict::AC) return result;
  if (const auto stored = records_.find(key + evidence_suffix_); stored != records_.end() && !stored->second.empty()) {
    const auto evidence = std::make_shared<Evidence>();
    try {
      decode(stored->second, *evidence);
      result.evidence = evidence;
    } catch (const JudgeError& error) {
      log_debug(error.what());  // it is gathered again
    }
  }
  return result;
}

// A cause names a file, and depends on the variants and on the tools that they need.
std::string StoredResults::cause_item(const TestResult& failure) const {
  Fingerprint hash;
  hash.add(solution_.real_names).add(describe_variants(*solution_.language)).add(to_text(failure.verdict));
  const Variants variants(solution_);
  for (const auto& [name, variant] : solution_.language->variants) hash.add(variants.has(name) ? name : "");
  return keys_.test(task_, failure.index) + " cause " + kCauseRules + " " + hash.finish().substr(0, 16);
}

bool StoredResults::find_cause(const TestResult& failure, std::optional<Cause>& cause) const {
  const auto record = records_.find(cause_item(failure));
  // A test that was run again may have failed in another way.
  if (record == records_.end() || (!failure.cached && failure.verdict != Verdict::TLE)) return false;
  decode(record->second, cause);
  return true;
}

void StoredResults::keep_cause(const OpenTest& opened, const TestResult& failure,
                               const std::optional<Cause>& cause) const {
  if (keys_.is_current(task_, failure.index, opened.input.get(), opened.answer.get()))
    store_.put(program_, cause_item(failure), encode(cause));
}

void StoredResults::expect_test(std::size_t test) const { keys_.test(task_, test); }

void StoredResults::keep_build(const Build& build) const {
  if (build.hit_limit || lacks_a_library(build.error)) return;
  store_.put(program_, build_item_, encode(BuildRecord{build.error, build.log, build.note}));
}

void StoredResults::keep_test(std::size_t test, const OpenTest& opened, const TestRun& run,
                              const TestResult& result) const {
  if (!keys_.is_current(task_, test, opened.input.get(), opened.answer.get())) return;
  const bool repeatable = result.verdict != Verdict::JE && !run.doubtful && run.outcome.stopped_by != Limit::wall &&
                          (result.verdict == Verdict::AC || !lacks_a_library(run.outcome.errors));
  // An empty record withdraws an older one, which this run has just called into question.
  const std::string& key = keys_.test(task_, test);
  if (result.verdict != Verdict::AC) {
    store_.put(program_, key + evidence_suffix_, repeatable && result.evidence ? encode(*result.evidence) : "");
  }
  store_.put(program_, key, repeatable ? encode(result) : "");
}

void StoredResults::keep_evidence(std::size_t test, const Evidence& evidence) const {
  store_.put(program_, keys_.test(task_, test) + evidence_suffix_, encode(evidence));
}

}  // namespace gavel
