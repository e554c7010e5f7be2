#include "checker/common/input_error.hpp"

namespace gavel {

InputError::InputError(std::size_t line, const std::string& cause)
    : std::runtime_error("line " + std::to_string(line) + ": " + cause) {}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 24;
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "'";
  for (const char c : text.substr(0, kShown)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      quoted += c;
    } else {
      quoted += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return quoted + (text.size() > kShown ? "...'" : "'");
}

}  // namespace gavel
