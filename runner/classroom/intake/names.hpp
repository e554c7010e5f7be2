#pragma once

#include <cstdint>
#include <ctime>
#include <map>
#include <optional>

#include <string>
#include <string_view>
#include <vector>

#include "runner/base/source_files.hpp"
#include "runner/program/source/harness.hpp"

// What the name of a file or folder says: whose it is, for which problem, and which attempt.
namespace gavel {

struct ProblemName {
  std::string name;
  std::string title;  // a file may be named after these too
  std::vector<std::string> other_titles;
  Bytes largest_source = kLargestProgram;
  std::vector<std::string> output_tests;  // the names of its tests, if it takes their outputs in place of a program
  std::map<const Language*, Harness> harnesses;
  fs::path folder;  // or the archive that holds it; canonical
};

// What a platform put in front of a file's own name.
struct PlatformName {
  std::string contestant;
  std::string id;            // empty for Moodle's default group
  std::string rest;          // empty for a Moodle folder
  std::uint64_t upload = 0;  // Canvas's attachment id, which grows with time
  bool late = false;
  std::optional<std::time_t> handed_in;
  std::optional<long> attempt;
};
std::optional<PlatformName> parse_moodle(std::string_view name);
std::optional<PlatformName> parse_canvas(std::string_view name);
// Its `contestant` still starts with the assignment's title, since both may hold underscores.
std::optional<PlatformName> parse_blackboard(std::string_view name);

// "test_stack", "StackTest".
bool is_test_name(std::string_view stem);

// A name without its extension, taken apart. "Alice_Pusher_v2" has the problem pusher, the rest "alice", version {2}.
struct NameParts {
  std::vector<std::string> problems;  // more than one is an ambiguity
  std::string without_problem;        // as it was written
  std::string rest;                   // in lower case, and without words such as "main" and "copy", or small numbers
  std::vector<long> version;
  bool says_main = false;
  bool says_attempt = false;  // by a word or by brackets, where a bare number could mean anything

  bool is_just_problem() const { return problems.size() == 1 && without_problem.empty(); }
  // Named after the problem or "main", perhaps as an attempt, so that it says nothing of who wrote it.
  bool is_anonymous() const { return rest.empty() && (!problems.empty() || says_main); }
};
NameParts parse_name(std::string_view stem, const std::vector<ProblemName>& problems);

// A short name turns up by chance, as in "section A".
inline bool names_problem_plainly(const NameParts& parts) {
  return parts.problems.size() == 1 && parts.problems[0].size() > 2;
}

}  // namespace gavel
