#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/base/source_files.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// A program as its author saved it.
struct Source {
  std::vector<SourceFile> files;
  std::string language;                       // empty: tell by the files' extensions
  std::string entry;                          // a file, or a class; empty: the language's usual one
  bool may_use_scripts = false;               // "build" and "run" scripts, if it has any, replace the language
  std::string encoding;                       // of files that are not Unicode; empty if they must tell
  std::string standard;                       // "c++17" or "c11", for a language of that family; empty for the table's
  std::string judge_macro{kUsualJudgeMacro};  // in place of the table's; empty for none
  bool may_hold_leftovers = false;            // so of a script's files, only the entry is checked before it runs
  std::vector<std::string> variants;          // of the language, in the order that they are applied
  std::vector<std::string> from_driver;       // the files that a problem has added
  std::vector<std::string> notes;             // what has been renamed or rewritten
  // A hand-in may hold anything besides its program, and the toolchain is asked what that needs.
  bool is_hand_in = false;
  std::optional<fs::path> working_folder;  // if it is not that of the entry
  std::vector<std::string> spare;          // files that lie there, and are not named to the compiler
  // Of a C or C++ submission, which its Makefile or the problem's command may build.
  std::string problem;  // whose name the program may have; empty for any other source
  std::string command;  // a shell line, as the problem's author wrote it
  // Of a solution together with a unit-test suite.
  std::string framework;
  bool is_outline = false;  // the solution is missing, as the suite is only to list its cases

  // Adds the file, in place of one that has its name.
  void add(SourceFile file);
  bool has(std::string_view name) const;
  bool uses_scripts() const { return may_use_scripts && (has("build") || has("run")); }
  bool is_spare(const std::string& name) const;
  // Where its Makefile or the problem's command is run. Nothing if it is built as usual.
  std::optional<fs::path> build_folder() const;
  // The one that holds all its files that are not spare.
  fs::path own_folder() const;
};

bool is_makefile(const fs::path& name);

// The innermost one that holds all these relative paths.
fs::path common_folder(const std::vector<fs::path>& files);

// Null if the files are in no known language, or in several.
const Language* language_of(const Source& source, const Languages& languages);

// The files as the compiler gets them.
struct Staged {
  std::vector<SourceFile> files;
  std::vector<std::string> sources;  // the names of those in the language
  std::string entry;
  fs::path working_folder;                                   // within the program's
  std::vector<std::pair<std::string, std::string>> renamed;  // from and to
};
Staged stage(const Source& source, const Language& language, const Languages& languages);

}  // namespace gavel
