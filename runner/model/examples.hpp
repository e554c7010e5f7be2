#pragma once

#include "runner/base/source_files.hpp"
#include "runner/model/problem.hpp"

// What a package claims of its own programs. Grading does not need it, so it is read only on demand.
namespace gavel {

// What an example submission must do on some of the tests. Verdicts are named as in reports; RTE includes MLE and OLE.
struct Promise {
  std::string source;   // where it is made, for messages
  std::string tests;    // a pattern for names of tests or groups; empty for all
  Arguments permitted;  // every test gets one of these; empty for any
  Arguments required;   // some test gets one of these
  std::string overall;  // the verdict by the package's own rule, as the legacy folders promise it
  Arguments endings;    // that verdict is one of these, as DOMjudge's tag promises it; empty for any
  std::optional<std::pair<double, double>> score;
  bool not_full_score = false;
  std::string message;  // part of some test's judgemessage.txt
  bool fast = false;    // the time limit must leave it a margin
  bool slow = false;    // it must be beyond the time limit by a margin
};

struct Example {
  std::string name;  // such as "accepted/alice.cpp"
  ProgramSpec program;
  std::vector<Promise> promises;
  std::shared_ptr<const Snapshot> snapshot;  // of the program
  std::shared_ptr<TempFolder> storage;       // holds the program, if that was put together while loading
};

// A test of the input validators, or of the checker if it has an output.
struct ProgramCase {
  TestCase test;
  fs::path output;
  bool valid = false;
  bool tests_validators = true;  // if it has an output, its input must then be valid
};

// Adds a message to `notes` for each part of submissions.yaml that has no effect.
std::vector<Example> load_examples(const Problem& problem, std::vector<std::string>& notes);

std::vector<ProgramCase> load_program_cases(const Problem& problem);

// Sets `fast` and `slow` by the verdicts that it permits and requires.
void infer_bounds(Promise& promise);

// A promise about all tests, from lists of words, with its usual bearing on the time limit.
Promise promise_of_verdicts(std::string source, std::string_view permitted, std::string_view required);

// Whether the pattern matches the path or a folder above it. It may hold * and {a,b}.
bool matches_pattern(const std::string& pattern, const std::string& path);

}  // namespace gavel
