#pragma once

#include <set>

#include "runner/base/temp_folder.hpp"
#include "runner/classroom/intake/name_pattern.hpp"
#include "runner/model/submission.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// Someone who handed something in.
struct Author {
  std::string name;
  std::string id;
  std::string layout;
  std::string source;  // the path that was given, in which they were first found
};

struct Collected : Intake {
  std::vector<Author> authors;
  // The names of loose files that were taken for parts of one program. Only a roster can tell that they are people.
  std::set<std::string> possible_authors;
  std::set<std::string> layouts;    // those that were recognised
  std::size_t junk = 0;             // files and folders such as __MACOSX, which are not listed
  std::vector<TempFolder> storage;  // the submissions' locations are readable while this lives
};

// Which of a person's attempts become submissions. They are in the order in which they were made.
enum class Attempts { latest, latest_of_each_export, all };

// Finds the submissions in source files, folders and archives; docs/classes.md has the rules. Only a fault of one of
// `paths` itself is an InputError. `encoding` is that of names and sources that are not Unicode.
Collected collect_submissions(const std::vector<fs::path>& paths, const std::vector<ProblemName>& problems,
                              const Languages& languages, const std::string& encoding,
                              Attempts attempts = Attempts::latest, const std::vector<NamePattern>& patterns = {});

}  // namespace gavel
