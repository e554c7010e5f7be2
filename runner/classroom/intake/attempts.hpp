#pragma once

#include "runner/classroom/intake/dependencies.hpp"
#include "runner/classroom/intake/names.hpp"

// Which of one person's programs for a problem is the one to grade.
namespace gavel {

// Where a program may start, with what that path says.
struct Candidate {
  const HandedFile* start = nullptr;
  const Language* language = nullptr;
  HandedFiles parts;  // the other files that a harness calls
  NameParts file;
  std::vector<std::string> problems;  // named by the innermost part of its path that names any, or by its modules
  std::string folders;                // what their names say besides the problem and the attempt
  std::vector<long> version;          // of its folders, and then of its own name
  bool says_attempt = false;
  bool folder_says_attempt = false;
};
Candidate describe(const HandedFile& start, const std::vector<ProblemName>& problems);

// Whether these, all for one problem, are each in a subfolder, and the subfolders' names differ in more than the
// attempt.
bool are_in_own_folders(const std::vector<Candidate>& candidates);

// Whether these, all for one problem, look like programs by different people, or like a collection of examples.
bool are_independent(const std::vector<Candidate>& candidates);

struct Choice {
  const Candidate* chosen = nullptr;  // null for an ambiguity
  std::string explanation;            // a note on the chosen one, or the ambiguity; empty if there was only one
  std::vector<std::pair<const Candidate*, std::string>> passed_over;  // each with the reason
  std::vector<const Candidate*> earlier;                              // those of them that are attempts at the same
  std::vector<const Candidate*> rivals;                               // and those that are other programs
};
// Whether its name speaks for the rival as much as for the chosen one.
bool is_as_likely(const Candidate& rival, const Candidate& chosen);

Choice choose(const std::vector<Candidate>& candidates);

}  // namespace gavel
