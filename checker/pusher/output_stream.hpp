// Reads a contestant's output byte by byte, so that memory does not grow with the output or with a token.
#pragma once

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string_view>

#include "checker/pusher/place.hpp"

namespace pusher {

class OutputStream {
 public:
  // Skips a leading BOM. It does not own `file`.
  explicit OutputStream(std::FILE* file) : file_(file) {
    refill();
    if (std::string_view(block_.data(), size_).substr(0, 3) == "\xEF\xBB\xBF") {
      position_ = 3;
      spot_.column = 4;
    }
  }

  // Skips white space, and says whether a token follows.
  bool next_token() {
    for (int byte = peek(); is_blank(byte); byte = peek()) {
      ++position_;
      spot_ = byte == '\n' ? Spot{spot_.line + 1, 1} : Spot{spot_.line, spot_.column + 1};
    }
    return peek() != EOF;
  }

  // The next byte of the current token, or EOF after its last.
  int next_byte() {
    const int byte = peek();
    if (byte == EOF || is_blank(byte)) return EOF;
    ++position_;
    ++spot_.column;
    return byte;
  }

  // Of the next byte.
  Spot spot() const { return spot_; }
  // Of the byte that next_byte() gave last.
  Spot last_spot() const { return {spot_.line, spot_.column - 1}; }

 private:
  static bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  int peek() {
    if (position_ == size_ && std::feof(file_) == 0) refill();
    return position_ == size_ ? EOF : static_cast<unsigned char>(block_[position_]);
  }

  void refill() {
    position_ = 0;
    size_ = std::fread(block_.data(), 1, block_.size(), file_);
    if (std::ferror(file_) != 0) throw std::runtime_error("the output cannot be read");
  }

  std::FILE* file_;
  std::array<char, 4096> block_{};
  std::size_t size_ = 0;
  std::size_t position_ = 0;
  Spot spot_;
};

}  // namespace pusher
