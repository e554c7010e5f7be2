#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gavel::spec {

enum class Bounds {
  seen,
  from_one,  // numbers and lengths may go down to 1, for a shrinker whose results something else validates
};

// A description in our own language that accepts all these inputs, with loose spacing, and as little else as they give
// reason to. Nothing if there is none, as for bytes that are not text. `most_work` bounds the search for their layout.
std::optional<std::string> draft(std::vector<std::string_view> inputs, Bounds bounds = Bounds::seen,
                                 std::uint64_t most_work = 20'000'000);

}  // namespace gavel::spec
