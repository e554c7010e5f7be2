#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runner/base/code_text.hpp"
#include "runner/language/language.hpp"

// A rough reading of source code, enough to tell which files belong together and what a program plainly does.
namespace gavel {

// What the C preprocessor leaves out when gavel compiles is spaces too.
Code read_code(std::string_view source, const Language* language, std::string_view judge_macro = kUsualJudgeMacro);

// A null language is that of a C or C++ header.
bool is_c_family(const Language* language);
bool is_python(const Language* language);
bool is_header_name(const fs::path& name);

std::set<std::string> words_of(std::string_view text);

// A function outside any braces, or a class.
struct Definition {
  std::string name;
  std::size_t begin = 0;
  std::size_t end = 0;
};
std::vector<Definition> definitions(const Code& code);

// The names that it may need another file to define.
std::set<std::string> outside_names(const Code& code, const Language* language);

// The functions and types that it has for a harness to use, but for its main function.
std::set<std::string> offered_names(const Code& code, const Language* language);

struct Outline {
  bool can_start = true;              // false if the language needs a main function, and this file has none
  std::vector<std::string> includes;  // as written between the quotes
  std::vector<std::string> searched;  // includes in angle brackets, if they could be the program's own
  std::set<std::string> imports;      // every name in an import statement
  std::set<std::string> defines;      // what other files could use
};
// The language is null for a C or C++ header.
Outline outline(const Code& code, const Language* language);

}  // namespace gavel
