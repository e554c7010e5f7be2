#pragma once

#include <string>
#include <string_view>
#include <vector>

// Ways to make an input smaller without knowing its format. Most give an invalid input, so a validator must guard them.
namespace gavel {

struct Splice {
  std::size_t start = 0;
  std::size_t length = 0;
  std::string replacement;
};

// Splices that do not overlap.
using Cut = std::vector<Splice>;

// Boldest first: runs of lines, runs of tokens, runs of a word's characters, then lower numbers. Each removal also
// comes with an earlier number lowered to match, in case that number counts what was removed. Every cut makes the text
// shorter, or keeps its length and lowers a number.
std::vector<Cut> list_cuts(std::string_view text);

std::string apply_cut(std::string_view text, Cut cut);

}  // namespace gavel
