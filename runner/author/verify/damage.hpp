#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel {

struct DamagedAnswer {
  std::string text;
  std::string change;  // "line 2: 0 for 3"
};

// Copies of the answer that each differ from it in one token, or in two that are swapped. Up to `places` tokens are
// damaged, spread from the first to the last. No two copies have the same tokens.
std::vector<DamagedAnswer> damage(std::string_view input, std::string_view answer, std::size_t places);

}  // namespace gavel
