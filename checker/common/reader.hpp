#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "checker/common/input_error.hpp"

namespace gavel {

// Reads tokens and forgives the layout: a BOM, CRLF, blank lines and any spacing. Every fault is an InputError.
// It does not own `text`. Each `what` names the expected item in messages, such as "the width".
class Reader {
 public:
  explicit Reader(std::string_view text);

  // Whether nothing but white space is left.
  bool at_end();

  std::string_view token(std::string_view what);
  std::int64_t integer(std::string_view what, std::int64_t min, std::int64_t max);
  // A token of exactly `length` characters, all from `alphabet`.
  std::string_view word(std::string_view what, std::size_t length, std::string_view alphabet);
  void expect_end();

  // The line of the last token read, from 1.
  std::size_t line();
  // Blames that line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view text_;
  std::size_t position_ = 0;
  std::size_t last_token_ = 0;
  std::size_t counted_ = 0;  // The line ends before this place...
  std::size_t line_ = 1;     // ...and one more.
};

}  // namespace gavel
