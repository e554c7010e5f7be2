// Reads a contestant's output byte by byte, so that memory does not grow with the output or with a token.
#pragma once

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string_view>

namespace pusher {

class OutputStream {
 public:
  // Skips a leading BOM. It does not own `file`.
  explicit OutputStream(std::FILE* file) : file_(file) {
    refill();
    if (std::string_view(block_.data(), size_).substr(0, 3) == "\xEF\xBB\xBF") position_ = 3;
  }

  // Skips white space, and says whether a token follows.
  bool next_token() {
    while (is_blank(peek())) ++position_;
    return peek() != EOF;
  }

  // The next byte of the current token, or EOF after its last.
  int next_byte() {
    const int byte = peek();
    if (byte == EOF || is_blank(byte)) return EOF;
    ++position_;
    return byte;
  }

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
};

}  // namespace pusher
