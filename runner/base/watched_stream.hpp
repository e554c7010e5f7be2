#pragma once

#include <ostream>
#include <string>

namespace gavel {

// A stream only knows that a write has failed. While this lives, it keeps the cause of the first that did.
class WatchedStream : private std::streambuf {
 public:
  explicit WatchedStream(std::ostream& stream) : stream_(stream), inner_(stream.rdbuf(this)) {}
  WatchedStream(const WatchedStream&) = delete;
  WatchedStream& operator=(const WatchedStream&) = delete;
  ~WatchedStream() override { stream_.rdbuf(inner_); }

  // Flushes the stream. Returns the errno of the first failure so far, or 0.
  int flush();

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int overflow(int character) override;
  int sync() override;
  bool note(bool succeeded);

  std::ostream& stream_;
  std::streambuf* inner_;
  int error_ = 0;
};

}  // namespace gavel
