#include "runner/sandbox/helper/typist.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <termios.h>

#include <algorithm>
#include <cerrno>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/helper/usage.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {
namespace {

// A terminal holds a line of 4095 bytes. This key sends a part of a longer one, and by itself it ends the input.
constexpr std::size_t kLongestPart = 4000;
constexpr char kSendKey = CEOF;

enum class Waiting { not_for_input, read, poll, select, epoll };

Waiting kind_of_call(std::uint64_t number) {
#ifdef SYS_poll
  if (number == SYS_poll) return Waiting::poll;
  if (number == SYS_select) return Waiting::select;
  if (number == SYS_epoll_wait) return Waiting::epoll;
#endif
  if (number == SYS_read || number == SYS_readv) return Waiting::read;
  if (number == SYS_ppoll) return Waiting::poll;
  if (number == SYS_pselect6) return Waiting::select;
  return number == SYS_epoll_pwait ? Waiting::epoll : Waiting::not_for_input;
}

// The number and the arguments of the call in which the thread sleeps. Nothing if it does not.
std::vector<std::uint64_t> sleeping_call(const std::string& thread) {
  const std::string status = read_kernel_file(thread + "/stat");
  if (status.empty() || !status.substr(status.rfind(')')).starts_with(") S")) return {};
  const Fd file(open((thread + "/syscall").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 256> text{};
  if (read(file.get(), text.data(), text.size() - 1) < 0 && errno == EPERM)
    throw JudgeError("this system does not show when a program waits for input: it forbids reading /proc/PID/syscall");
  std::vector<std::uint64_t> call;
  for (const std::string& word : split_words(text.data())) call.push_back(std::strtoull(word.c_str(), nullptr, 0));
  return call;
}

}  // namespace

bool Typist::is_terminal(const std::string& thread, std::uint64_t descriptor) const {
  struct stat own{};
  struct stat other{};
  return fstat(job_.terminal.get(), &own) == 0 &&
         stat((thread + "/fd/" + std::to_string(descriptor)).c_str(), &other) == 0 && other.st_rdev == own.st_rdev;
}

bool Typist::waits_for_terminal(const std::string& thread) const {
  const std::vector<std::uint64_t> call = sleeping_call(thread);
  const Waiting kind = call.size() < 3 ? Waiting::not_for_input : kind_of_call(call[0]);
  if (kind == Waiting::read) return is_terminal(thread, call[1]);
  // These two keep their descriptors in the program's memory. Without any, they only sleep.
  if (kind == Waiting::poll) return call[2] > 0;
  if (kind == Waiting::select) return call[1] > 0;
  if (kind != Waiting::epoll) return false;
  const std::string watched = read_kernel_file(thread + "/fdinfo/" + std::to_string(call[1]));
  return std::ranges::any_of(split_lines(watched), [&](std::string_view line) {
    return line.starts_with("tfd:") && is_terminal(thread, number_after(std::string(line), "tfd:"));
  });
}

void Typist::log_wait() {
  while (capture_.drain().count > 0 && capture_.total() <= job_.limits.output) {
  }
  termios settings{};
  tcgetattr(job_.terminal.get(), &settings);
  const std::string errors = capture_.take_recent_errors();
  const protocol::Wait wait{capture_.printed(), errors.size(), (settings.c_lflag & (ICANON | ECHO)) != ICANON};
  write_all(job_.wait_log.get(), std::string(reinterpret_cast<const char*>(&wait), sizeof wait) + errors);
}

void Typist::type() {
  std::string keys(kLongestPart, '\0');
  keys.resize(std::max<ssize_t>(pread(job_.input.get(), keys.data(), keys.size(), typed_), 0));
  if (const std::size_t end = keys.find('\n'); end != keys.npos) keys.resize(end + 1);
  typed_ += static_cast<off_t>(keys.size());
  if (!keys.ends_with('\n')) {
    const bool is_last_line = keys.size() < kLongestPart && !keys.empty();
    keys += is_last_line ? '\n' : kSendKey;
  }
  is_new_wait_ = keys.ends_with('\n');
  write_all(job_.keyboard.get(), keys);
}

void Typist::look(const std::set<std::string>& processes) {
  pause_ = std::min(2 * pause_, kLongestPause);
  // Until the program has taken the last line, it may still seem to wait for that one.
  pollfd unread{job_.terminal.get(), POLLIN, 0};
  if (poll(&unread, 1, 0) != 0) return;
  const auto waits = [&](const std::string& process) {
    return std::ranges::any_of(threads_of(process), [&](const auto& thread) { return waits_for_terminal(thread); });
  };
  if (std::ranges::none_of(processes, waits)) return;
  if (is_new_wait_) log_wait();
  type();
  pause_ = kShortestPause;
}

}  // namespace gavel
