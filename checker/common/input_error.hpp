#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gavel {

// A fault of a puzzle's input, as opposed to a wrong answer. what() is "line N: cause".
class InputError : public std::runtime_error {
 public:
  InputError(std::size_t line, const std::string& cause);
};

// `text` in single quotes, cut short and with unprintable bytes escaped, so that any token is safe in a message.
std::string quote(std::string_view text);

}  // namespace gavel
