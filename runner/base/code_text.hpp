#pragma once

#include <string>
#include <string_view>
#include <vector>

// Telling code from its comments and strings, roughly.
namespace gavel {

// Comments are spaces in both texts. Offsets agree with the source's.
struct Code {
  std::string text;
  std::string bare;  // the insides of string literals are spaces too
};
// Comments are as in Python, or else as in C.
Code without_comments(std::string_view source, bool python);

// Makes that part spaces, but for its line ends.
void blank(std::string& text, std::size_t from, std::size_t to);

bool is_word_character(char c);

// Where `word` stands on its own, and not inside a longer name.
std::vector<std::size_t> find_word(std::string_view text, std::string_view word);

// Whether it stands so before an opening bracket, as the name of a function does.
bool has_call(std::string_view text, std::string_view name);

}  // namespace gavel
