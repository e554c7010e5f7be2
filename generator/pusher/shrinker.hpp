// The shrinkers, as gavel::Shrink functions. Both drop cases first, and then simplify one board at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace pusher {

// For `pusher`: every candidate is solvable and fair, and needs no merge past 26.
std::optional<std::string> shrink_fair(std::string_view input, std::size_t index);

// For `pusherhard`: a changed board is offered only if a narrow beam solves it, since the reference can take very long
// to prove that a large board has no solution.
std::optional<std::string> shrink_hard(std::string_view input, std::size_t index);

}  // namespace pusher
