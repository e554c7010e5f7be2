#pragma once

#include <string>
#include <vector>

#include "runner/base/source_files.hpp"
#include "runner/language/language.hpp"

namespace gavel {

// A program as its author saved it.
struct Source {
  std::vector<SourceFile> files;
  std::string language;                       // empty: tell by the files' extensions
  std::string entry;                          // empty: the language's usual one
  bool may_use_scripts = false;               // "build" and "run" scripts, if it has any, replace the language
  std::string encoding = "GB18030";           // of files that are not UTF-8 and have no byte-order mark
  std::string standard;                       // "c++17" or "c11", for a language of that family; empty for the table's
  std::string judge_macro{kUsualJudgeMacro};  // in place of the table's; empty for none
  bool may_hold_leftovers = false;            // so of a script's files, only the entry is checked before it runs
  std::vector<std::string> variants;          // of the language, in the order that they are applied
  std::vector<std::string> from_driver;       // the files that a problem has added
  // Of a C or C++ submission, which its Makefile or the problem's command may build.
  std::string problem;                // whose name the program may have; empty for any other source
  std::string command;                // a shell line, as the problem's author wrote it
  std::vector<std::string> unlinked;  // files that are there only for those two

  // Adds the file, in place of one that has its name.
  void add(SourceFile file);
  bool has(std::string_view name) const;
  bool uses_scripts() const { return may_use_scripts && (has("build") || has("run")); }
  bool builds_itself() const;
};

bool is_makefile(const fs::path& name);

// Null if the files are in no known language, or in several.
const Language* language_of(const Source& source, const Languages& languages);

// The files as the compiler gets them.
struct Staged {
  std::vector<SourceFile> files;
  std::vector<std::string> sources;  // the names of those in the language
  std::string entry;
  // A lone file gets a plain name, since its own may mean something to the toolchain ("-x.c", "random.py",
  // "a_test.go"). This is the name it had.
  std::string original_name;
};
Staged stage(const Source& source, const Language& language, const Languages& languages);

}  // namespace gavel
