#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace gavel {

// Nothing unless all of `text` is one decimal integer that fits the type.
template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace gavel
