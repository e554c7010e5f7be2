#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runner/program/languages/language.hpp"
#include "runner/program/source/lexer.hpp"

// A rough reading of source code, enough for hints: where a program starts, and what it plainly does.
namespace gavel {

// What the C preprocessor leaves out when gavel compiles is spaces too.
Code read_code(std::string_view source, const Language* language, std::string_view judge_macro = kUsualJudgeMacro);

// A null language is that of a C or C++ header.
bool is_c_family(const Language* language);
bool is_python(const Language* language);
bool is_go(const Language* language);
const Syntax& syntax_of(const Language* language);
// Whether `language` is C++, whose compiler also takes a source in `other`. That may be null, for no source.
bool is_taken_by_cpp(const Language* other, const Language& language);
bool is_header_name(const fs::path& name);
// "stack.h" for "Stack (1).h", which an include may mean.
std::string included_name(const fs::path& path);

std::set<std::string> words_of(std::string_view text);

// Each ends at a semicolon, or with its line unless a round bracket or a backslash joins the next one.
std::vector<Tokens> by_statement(Tokens tokens);

// A function outside any braces, or a class.
struct Definition {
  std::string name;
  std::size_t begin = 0;
  std::size_t end = 0;
};
std::vector<Definition> definitions(const Code& code);

// The functions and types that it has for a harness to use, but for its main function.
std::set<std::string> offered_names(const Code& code, const Language* language);

struct Outline {
  bool can_start = true;  // false if the language needs a main function, and this file has none
  std::vector<std::string>
      includes;                   // as written between the quotes, or between angle brackets if it has a dot or a slash
  std::set<std::string> imports;  // the words that may name a module or a class of another file
};
// The language is null for a C or C++ header.
Outline outline(const Code& code, const Language* language);

}  // namespace gavel
