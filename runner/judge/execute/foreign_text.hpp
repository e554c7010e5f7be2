#pragma once

#include <set>

#include "runner/base/source_files.hpp"
#include "runner/model/task.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// Whether it is a source file or a header.
bool is_code(const SourceFile& file, const Languages& languages);

// What some files hold beyond ASCII, as gavel reads them.
struct ForeignText {
  std::set<std::string> characters;
  std::set<std::string> uncertain_files;
  std::set<std::string> other_encodings;  // that are worth trying; none if the files are plainly Unicode

  void add(const std::string& name, std::string_view bytes, const std::string& encoding = {});
  // The same for a program's sources. Their comments do not count.
  void add_code(const std::vector<SourceFile>& files, const Languages& languages, const std::string& encoding = {});
  void add(const ForeignText& other);
};

// Why a program's failure on a test may be gavel's own, naming the files. Nothing if all encodings are certain, or if
// the program and the test bear each other out: one of them has every character that the other has.
std::optional<std::string> possible_misreading(const ForeignText& program, const ForeignText& test);

// For a `text` that one of a problem's own programs has printed. Throws a JudgeError if it is not ASCII, and
// the program was built on a guess at its encoding.
void require_sure_reading(const ProgramSpec& program, std::string_view text, const Languages& languages);

}  // namespace gavel
