#pragma once

#include <map>

#include "runner/classroom/intake/attempts.hpp"
#include "runner/classroom/intake/name_pattern.hpp"

// Whose the files of an export are.
namespace gavel {

// All that one contestant handed in at one place.
struct HandIn {
  std::string contestant;  // empty for files that are nobody's
  std::string id;
  std::string home;     // its folder or file, which tells it from another of the same name
  std::string layout;   // "Moodle", "loose files"
  std::string problem;  // for files that name none: the only one, or the one that a folder around them names
  std::vector<HandedFile> files;
  std::string note;
  std::string source;                         // the path that it was found in
  std::vector<std::string> possible_authors;  // of loose files that were put together, by their names
  std::string doubt;                          // why nothing of it can be graded
};

struct Course {
  std::vector<ProblemName> problems;
  Scanner& scanner;
  std::vector<NamePattern> patterns;  // the user's
};

// What the folders around a level say about it.
struct Surroundings {
  std::string owner;   // of files that are named only after the problem
  std::string prefix;  // of contestants' names, within a collection: "accepted/"
  std::string problem;
  std::string note;
};

// In a contest, "alice_pusher" and "alice_sokoban" are one person.
std::string person_named(const std::string& name, const Course& course);

// `root` is a folder, an archive or a single file, as it was named on the command line.
void find_hand_ins(const Node& root, const Course& course, std::vector<HandIn>& hand_ins);

// Its programs by problem. Those that name no problem, or several, are under "".
using CandidatesByProblem = std::map<std::string, std::vector<Candidate>>;
CandidatesByProblem candidates_of(const HandIn& hand_in, const Course& course);

}  // namespace gavel
