#include "runner/base/watched_stream.hpp"

#include <cerrno>

namespace gavel {

int WatchedStream::flush() {
  sync();
  return error_;
}

std::streamsize WatchedStream::xsputn(const char* text, std::streamsize size) {
  return note(inner_->sputn(text, size) == size) ? size : 0;
}

int WatchedStream::overflow(int character) {
  const char text = traits_type::to_char_type(character);
  return character == traits_type::eof() || xsputn(&text, 1) == 1 ? 0 : traits_type::eof();
}

int WatchedStream::sync() { return note(inner_->pubsync() == 0) ? 0 : -1; }

bool WatchedStream::note(bool succeeded) {
  if (!succeeded && error_ == 0) error_ = errno != 0 ? errno : EIO;
  return succeeded;
}

}  // namespace gavel
