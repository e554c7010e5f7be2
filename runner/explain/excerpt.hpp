#pragma once

#include <string_view>

#include "runner/base/units.hpp"
#include "runner/results/evidence.hpp"

// Cutting what is worth showing out of a regular file of any size. Its position does not matter and does not move.
namespace gavel {

Excerpt excerpt_of_start(int file);

// Marks the token at `offset`, which is on line `line`.
Excerpt excerpt_around(int file, std::uint64_t offset, std::uint64_t line);

// Printable lines. If the text is longer than `limit`, its middle is left out.
std::string both_ends(std::string_view text, Bytes limit);

}  // namespace gavel
