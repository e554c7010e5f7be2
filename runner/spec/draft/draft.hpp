#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gavel::spec {

// Descriptions in our own language that accept some inputs, with loose spacing.
struct Draft {
  std::string seen;      // it accepts as little else as they give reason to
  std::string from_one;  // numbers and lengths may go down to 1, for a shrinker whose results something else validates
  // Ranges that do not end as a statement's would go further, and rules that may be chance are left out.
  std::string beyond;
};

inline constexpr std::uint64_t kUsualDraftWork = 20'000'000;

// Nothing if there is none, as for bytes that are not text. `most_work` bounds the search for their layout.
std::optional<Draft> draft(std::vector<std::string_view> inputs, std::uint64_t most_work = kUsualDraftWork);

}  // namespace gavel::spec
