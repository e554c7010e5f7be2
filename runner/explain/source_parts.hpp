#pragma once

#include "runner/program/source/lexer.hpp"

// A rough reading of the parts of a program that a cause may name.
namespace gavel {

// Whether it is one of the words, which spaces separate.
bool is_one_of(std::string_view word, std::string_view words);

// The index of the bracket that closes the one at `open`, or of the last token if none does.
std::size_t closing_bracket(Tokens tokens, std::size_t open);

// A variable of C or C++, other than a parameter.
struct Variable {
  std::string name;
  std::size_t line = 0;
  std::size_t end = 0;                                     // the offset at which a value would follow
  std::vector<std::pair<std::size_t, std::size_t>> sizes;  // of an array: the offsets of each pair of brackets
  bool starts_unset = false;  // it is local, of a built-in type, and declared without value
  bool seems_set = false;     // its next use reads into it, or starts a for loop
};
std::vector<Variable> variables_in(const Code& code);

// A loop or a function, in Python or a language with braces.
struct Block {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  std::string function;  // empty for a loop
};
std::vector<Block> blocks_in(const Code& code, bool is_python);

}  // namespace gavel
