#pragma once

#include <string>
#include <string_view>

#include "checker/linkgame/model.hpp"

namespace gavel::linkgame {

// Follows the statement step by step, and shares only the parser with the reference.
int count_links_plainly(const Case& game);

// The answer to a whole input. Throws InputError.
std::string solve_plainly(std::string_view input);

}  // namespace gavel::linkgame
