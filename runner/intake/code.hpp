#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/language.hpp"

// A rough reading of source code, enough to tell which files belong together and what a program plainly does.
namespace gavel {

// Comments, and what the C preprocessor leaves out when gavel compiles, are spaces in both texts. Offsets agree.
struct Code {
  std::string text;
  std::string bare;  // the insides of string literals are spaces too
};
Code read_code(std::string_view source, const Language* language);

bool is_word_character(char c);

// Where `word` stands on its own, and not inside a longer name.
std::vector<std::size_t> find_word(std::string_view text, std::string_view word);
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

struct Outline {
  bool can_start = true;              // false if the language needs a main function, and this file has none
  std::vector<std::string> includes;  // as written between the quotes
  std::set<std::string> imports;      // every name in an import statement
  std::set<std::string> defines;      // what other files could use
};
// The language is null for a C or C++ header.
Outline outline(const Code& code, const Language* language);

}  // namespace gavel
