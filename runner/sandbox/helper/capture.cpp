#include "runner/sandbox/helper/capture.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

constexpr std::size_t kKeptAtEachEnd = 24 << 10;
constexpr std::size_t kKeptOfRecent = 4 << 10;
constexpr Bytes kLargePipe = mib(1);

Pipe make_capture_pipe() {
  Pipe pipe = make_pipe();
  fcntl(pipe.read.get(), F_SETFL, O_NONBLOCK);
  // Opening /dev/stdout to read it would wait for ever.
  fchmod(pipe.read.get(), S_IWUSR);
  return pipe;
}

template <typename Take>
Bytes drain_pipe(int source, Take take) {
  static std::array<char, 64 << 10> buffer;
  Bytes taken;
  while (source >= 0 && taken < kLargePipe) {
    const ssize_t count = read(source, buffer.data(), buffer.size());
    if (count <= 0) break;
    take(std::string_view(buffer.data(), count));
    taken.count += count;
    if (static_cast<std::size_t>(count) < buffer.size()) break;
  }
  return taken;
}

}  // namespace

Capture::Capture(int destination, bool counts_stderr, Pipe terminal)
    : destination_(destination),
      output_(std::move(terminal)),
      errors_(make_capture_pipe()),
      counts_stderr_(counts_stderr) {
  if (destination >= 0 && !output_.read) output_ = make_capture_pipe();
}

Bytes Capture::drain() {
  const Bytes output = drain_pipe(stdout_source(), [&](std::string_view bytes) {
    try {
      write_all(destination_, bytes);
    } catch (const JudgeError& error) {
      throw JudgeError(std::string("while saving a program's output: ") + error.what());
    }
  });
  const Bytes errors = drain_pipe(stderr_source(), [&](std::string_view bytes) { keep_errors(bytes); });
  output_size_ = output_size_ + output;
  errors_size_ = errors_size_ + errors;
  if (output >= kib(32) && !std::exchange(enlarged_, true)) fcntl(stdout_source(), F_SETPIPE_SZ, kLargePipe.count);
  return output + errors;
}

void Capture::keep_errors(std::string_view bytes) {
  recent_ += bytes.substr(bytes.size() - std::min(bytes.size(), kKeptOfRecent));
  recent_.erase(0, recent_.size() - std::min(recent_.size(), kKeptOfRecent));
  const std::string_view start = bytes.substr(0, kKeptAtEachEnd - head_.size());
  head_ += start;
  tail_ += bytes.substr(start.size());
  // One byte more than is shown tells that something was left out.
  if (tail_.size() > 2 * kKeptAtEachEnd) tail_.erase(0, tail_.size() - kKeptAtEachEnd - 1);
}

std::string Capture::errors() const {
  if (tail_.size() <= kKeptAtEachEnd) return head_ + tail_;
  return head_ + "\n[...]\n" + tail_.substr(tail_.size() - kKeptAtEachEnd);
}

}  // namespace gavel
