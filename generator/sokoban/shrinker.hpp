#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gavel::sokoban {

// Candidate number `index`. Each is valid, and is simpler in the first of these that differs: plays, cells, keys,
// walls. Throws InputError.
std::optional<std::string> shrink(std::string_view text, std::size_t index);

}  // namespace gavel::sokoban
