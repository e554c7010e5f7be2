#pragma once

#include <string>

#include "runner/base/descriptors.hpp"

namespace gavel {

// Collects a run's stdout and stderr through pipes. So the helper counts every byte, and a full disk is its own
// failure and not the program's.
class Capture {
 public:
  // stdout goes on to `destination`, or joins stderr if that is -1. It comes through a pipe of its own, unless the
  // two ends of a `terminal` are given.
  Capture(int destination, bool counts_stderr, Pipe terminal);

  // The ends that the program writes to.
  int stdout_end() const { return (destination_ < 0 ? errors_ : output_).write.get(); }
  int stderr_end() const { return errors_.write.get(); }

  // The ends to poll.
  int stdout_source() const { return output_.read.get(); }
  int stderr_source() const { return errors_.read.get(); }

  // Takes what is waiting in the pipes, up to a bound, and returns its size.
  Bytes drain();

  Bytes total() const { return output_size_ + counted_errors(); }
  Bytes counted_errors() const { return counts_stderr_ ? errors_size_ : Bytes(); }
  std::string errors() const;

  Bytes printed() const { return output_size_; }
  // The end of what has come on stderr since the last call.
  std::string take_recent_errors() { return std::exchange(recent_, {}); }

 private:
  void keep_errors(std::string_view bytes);

  int destination_;
  Pipe output_;
  Pipe errors_;
  bool counts_stderr_;
  Bytes output_size_;
  Bytes errors_size_;
  bool enlarged_ = false;
  // A compiler's first words matter, and a crashing program's last.
  std::string head_;
  std::string tail_;
  std::string recent_;
};

}  // namespace gavel
