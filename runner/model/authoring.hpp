#pragma once

#include <memory>

#include "runner/model/task.hpp"

// What it takes to make and check a problem's tests. No result depends on it.
namespace gavel {

class InputDescription;
struct Example;
struct Plan;
struct Problem;
struct ProgramCase;

// How far the time limit must be from the example submissions' times.
struct Margins {
  double accepted = 2;    // the limit is at least this many times the slowest that must pass
  double too_slow = 1.5;  // those that must not take at least this many times the limit
  Seconds resolution{1};  // a derived limit is a multiple of this
};

// What a package is held to.
struct Standards {
  bool needs_accepted_example = true;
  bool margins_are_rules = false;    // and not only advice
  bool needs_known_drivers = false;  // one for a language that is not in the table is probably misnamed
  bool skips_validators = false;     // it has some that gavel cannot run, which may be the ones to reject an input
};

// What a package says that one of its files, once made, must be.
struct Checksum {
  std::string sha256;  // empty if it says nothing
  std::string source;  // "file:line: name", for messages
};

// A generator may write a test's files under this name, with ".in" and ".ans".
inline constexpr const char* kWrittenTest = "testcase";

// A test whose files a package leaves to be made.
struct PendingTest {
  std::size_t test = 0;
  std::optional<ProgramSpec> generator;  // nothing if only the answer is missing
  Arguments arguments;
  std::string file;          // which the generator writes; empty for its stdout
  fs::path generator_files;  // a folder whose files it finds in its working directory, or empty
  bool needs_answer = true;  // otherwise only the input is missing
  Checksum input_checksum;
  Checksum answer_checksum;
  std::shared_ptr<const InputDescription> description;  // in place of a generator
  std::vector<Arguments> retries;                       // for as long as the generator fails
  bool may_write_test = false;                          // see kWrittenTest
  bool plants_answer = false;                           // it must write the answer there
  std::optional<ProgramSpec> solution;                  // in place of the reference

  bool makes_input() const { return generator || description; }
  void forget_generator() {
    generator.reset();
    description.reset();
  }
};

struct Generator {
  struct Profile {
    std::string name;
    std::string description;
  };

  ProgramSpec program;
  Arguments arguments{"{seed}"};
  long min_size = 1;
  long max_size = 100;
  std::vector<Profile> profiles;
  std::shared_ptr<const InputDescription> description;  // which stands in for the program
};

struct Authoring {
  std::optional<ProgramSpec> reference;  // the solution that makes answers
  std::vector<Generator> generators;
  std::optional<ProgramSpec> shrinker;
  std::vector<ProgramSpec> validators;
  std::vector<std::shared_ptr<const InputDescription>> descriptions;  // of the input, which must fit them all
  std::string subtask;                 // of the first description, to which inputs other than the tests belong
  fs::path starter;                    // the code that is handed out; it need not exist
  std::optional<TestCase> stand_in;    // see stand_in_test()
  std::vector<fs::path> beside_suite;  // the files that a suite is named after: a stub, or the teacher's solution

  std::shared_ptr<const Plan> plan;  // in the formats that can have one
  fs::path data;                     // where a Kattis package's tests were read: see read_plan()
  std::vector<PendingTest> pending;

  // Grading has no use for examples, so they are read on demand: see examples.hpp.
  std::vector<Example> (*read_examples)(const Problem&, std::vector<std::string>& notes) = nullptr;
  std::vector<ProgramCase> (*read_program_cases)(const Problem&) = nullptr;
  Margins margins;
  Standards standards;
};

}  // namespace gavel
