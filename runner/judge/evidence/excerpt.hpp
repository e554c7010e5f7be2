#pragma once

#include <string_view>

#include "runner/base/units.hpp"
#include "runner/model/evidence.hpp"

// Cutting what is worth showing out of a regular file of any size. Its position does not matter and does not move.
namespace gavel {

inline constexpr std::size_t kLongestLine = 160;
inline constexpr std::size_t kLinesOfStart = 32;

// Moves a cut within the text back to the start of a UTF-8 character.
std::size_t whole_character(std::string_view text, std::size_t cut);

Excerpt excerpt_of_start(int file);

// Marks the token at `offset`, which is on line `line`.
Excerpt excerpt_around(int file, std::uint64_t offset, std::uint64_t line);

// Printable lines. If the text is longer than `limit`, its middle is left out.
std::string both_ends(std::string_view text, Bytes limit);

}  // namespace gavel
