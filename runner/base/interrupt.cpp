#include "runner/base/interrupt.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <string_view>
#include <tuple>
#include <vector>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<int> wake_up = -1;  // readable for good once a signal has come

void on_deadline(int /*number*/) {
  // stderr may be the very pipe that the process is stuck on.
  constexpr std::string_view kWords = "gavel: error: interrupted\n";
  pollfd errors{STDERR_FILENO, POLLOUT, 0};
  if (poll(&errors, 1, 0) == 1) std::ignore = write(STDERR_FILENO, kWords.data(), kWords.size());
  _exit(128 + received_signal);
}

void on_signal(int number) {
  constexpr itimerval kDeadline{{}, {0, 750'000}};
  if (received_signal.exchange(number) == 0) {
    std::signal(SIGALRM, on_deadline);
    setitimer(ITIMER_REAL, &kDeadline, nullptr);
  }
  eventfd_write(wake_up, 1);
}

}  // namespace

void catch_interrupts() {
  wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

void throw_if_interrupted() {
  if (received_signal != 0) throw Interrupted{received_signal};
}

bool wait_readable(int descriptor, int milliseconds) {
  return wait_readable_any({&descriptor, 1}, milliseconds).has_value();
}

std::optional<std::size_t> wait_readable_any(std::span<const int> descriptors, int milliseconds) {
  std::vector<pollfd> watched;
  for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  watched.push_back({wake_up, POLLIN, 0});
  int ready = 0;
  do {
    ready = poll(watched.data(), watched.size(), milliseconds);
    throw_if_interrupted();
  } while (ready < 0 && errno == EINTR);
  if (ready < 0) throw_errno("cannot wait for a program");
  for (std::size_t index = 0; index < descriptors.size(); ++index) {
    if (watched[index].revents != 0) return index;
  }
  return std::nullopt;
}

}  // namespace gavel
