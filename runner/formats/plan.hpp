#pragma once

#include "runner/model/problem.hpp"

// How a problem's tests are to be made: its generators/tests.txt, and BAPCtools' generators/generators.yaml.
namespace gavel {

inline constexpr const char* kPlanFile = "generators/tests.txt";
inline constexpr const char* kLockFile = "generators/tests.lock";

// What the lock says of a file that gavel has made.
struct LockEntry {
  std::string hash;  // of the content
  std::string key;   // of all that went into it
};
// By their paths beneath the problem's folder. A line that it cannot read is left out. A file's line is
// written before the file is, so of several the last counts that the file agrees with.
std::map<std::string, LockEntry> read_lock(const fs::path& problem_folder);

struct PlannedTest {
  std::string name;   // its path beneath Plan::root, without ".in"
  std::string where;  // "file:line"
  PendingTest how;    // what it does not make is among Plan::files
  std::string line;   // in tests.txt, the words after the name
};

// A file that the plan gives as it is.
struct GivenFile {
  fs::path source;  // or else
  std::string text;
};

struct Plan {
  fs::path root;
  std::string prefix;  // of the names in tests.txt
  std::vector<PlannedTest> tests;
  std::map<std::string, GivenFile> files;  // by their paths beneath `root`
  std::vector<Generator> generators;       // the calls in generators.yaml that take a seed
  std::string fault;                       // why it could not be read; it is then empty
};

// Reads the problem's plan. If a Kattis package lacks some of its files, Authoring::data becomes a copy of its data
// folder in which they stand, empty, so that a loader finds them with their settings.
void read_plan(Problem& problem, bool is_package);

// Whether its tests lie in data/sample and data/secret, as those of a Kattis package do.
inline bool has_data_folder(const Problem& problem) {
  return problem.authoring.plan && !problem.authoring.plan->prefix.empty();
}

// The tests that tests.txt lists by now, which another gavel may have added to since the problem was loaded.
std::vector<PlannedTest> listed_tests(const Problem& problem);

// Lists those that it lacks as pending, once the problem's tests and programs are known.
void attach_plan(Problem& problem);

// Throws an InputError if a plain folder lacks tests that its plan lists, as after a build that was cut short.
void require_built(const Problem& problem);

// The settings that a test in this folder of the problem would have, with the folder's name as its own. Nothing unless
// the folder is one for a Kattis package's tests.
std::optional<TestCase> settings_in(const Problem& problem, const fs::path& folder);

// The lines of a plan or a lock, however an editor has ended them.
std::vector<std::string> plan_lines(std::string_view text);

// The two readers. They throw an InputError for a fault.
void read_tests_txt(const Problem& problem, std::string_view text, Plan& plan);
void read_generators_yaml(Problem& problem, Plan& plan);

// The words as tests.txt has them.
std::string plan_words(const Arguments& words);

}  // namespace gavel
