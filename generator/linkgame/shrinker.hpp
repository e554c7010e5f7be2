#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gavel::linkgame {

// Candidate number `index`. Each is valid, and is simpler in the first of these that differs: cases, cells, tiles,
// different patterns, the sum of the patterns, the place of the start, K. Throws InputError.
std::optional<std::string> shrink(std::string_view input, std::size_t index);

}  // namespace gavel::linkgame
