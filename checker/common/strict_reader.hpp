#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "checker/common/reader.hpp"

namespace gavel {

// Reads test data, in which every byte is prescribed: the caller names each space and each line end.
// Every fault is an InputError. It does not own `text`.
class StrictReader {
 public:
  explicit StrictReader(std::string_view text) : text_(text), tokens_(text) {}

  bool at_end() const { return position_ == text_.size(); }

  // Without a plus sign or leading zeros.
  std::int64_t integer(std::string_view what, std::int64_t min, std::int64_t max);
  // A token of exactly `length` characters, all from `alphabet`.
  std::string_view word(std::string_view what, std::size_t length, std::string_view alphabet);
  void space();
  void end_line();
  void expect_end() const;

  // Blames the line of the last token read.
  [[noreturn]] void fail(const std::string& cause) const { tokens_.fail(cause); }

 private:
  void expect_token(std::string_view what) const;
  [[noreturn]] void unexpected(std::string_view expected) const;

  std::string_view text_;
  // Judges the tokens' contents, while this class watches what lies between them.
  Reader tokens_;
  std::size_t position_ = 0;
};

}  // namespace gavel
