#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/program/languages/language.hpp"
#include "runner/program/source/lexer.hpp"

// A rough reading of a unit-test suite, to cut parts out of it. The framework's own listing must confirm the result.
namespace gavel {

// An import, a definition or a statement, with its annotations.
struct Piece {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t body = 0;  // where the braces that end it open; `end` if it has none
  std::string name;      // of what it defines; may be empty
  bool is_class = false;
  bool is_test = false;  // it defines cases, or holds some
};

// Those of a source in Python, Java or C++. A namespace stands for its members, and so does a class if `opens` says so
// of its text.
std::vector<Piece> pieces_of(std::string_view source, const Language& language,
                             const std::function<bool(std::string_view)>& opens);

// How many tokens the first one takes up: itself, or all up to the bracket that closes it.
std::size_t length_of_first(Tokens tokens);

// Whether a case is defined in this code.
bool defines_case(std::string_view code, const Language& language);

}  // namespace gavel
