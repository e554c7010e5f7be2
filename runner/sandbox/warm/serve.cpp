#include "runner/sandbox/warm/serve.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>

#include "runner/sandbox/warm/messages.hpp"
#include "runner/sandbox/warm/require.hpp"
#include "runner/sandbox/warm/threads.hpp"

namespace gavel::warm {
namespace {

struct Descriptors {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> control{};
  std::array<int, kMostDescriptors> numbers{-1, -1, -1, -1};
};

std::size_t receive(int socket, void* buffer, std::size_t size, Descriptors& got) {
  iovec data{buffer, size};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = got.control.data(), .msg_controllen = got.control.size()};
  const ssize_t count = TEMP_FAILURE_RETRY(recvmsg(socket, &message, 0));
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  require(count > 0 && (message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) == 0 && header != nullptr);
  std::memcpy(got.numbers.data(), CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
  return count;
}

template <typename Header>
void send(int socket, Header header, int descriptor = -1) {
  iovec data{&header, sizeof header};
  Descriptors sent;
  msghdr message{.msg_iov = &data, .msg_iovlen = 1};
  if (descriptor >= 0) {
    message.msg_control = sent.control.data();
    message.msg_controllen = CMSG_SPACE(sizeof descriptor);
    cmsghdr* first = CMSG_FIRSTHDR(&message);
    *first = {.cmsg_len = CMSG_LEN(sizeof descriptor), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(first), &descriptor, sizeof descriptor);
  }
  require(TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) > 0);
}

// Java keeps one to put in the place of a file that it is closing. Nothing can pass through it.
bool is_dead_socket(int descriptor) {
  pollfd watched{descriptor, 0, 0};
  return poll(&watched, 1, 0) == 1 && (watched.revents & POLLHUP) != 0;
}

// A file that was opened during the start would be one file for all runs, with one position. A JVM keeps one, of its
// own classes, which each run can open anew. Returns whether there is such a one.
bool keeps_a_file() {
  struct stat file{};
  for (int other = 4; other < kSocket; ++other)
    require(fstat(other, &file) != 0 || (S_ISSOCK(file.st_mode) && is_dead_socket(other)));
  if (fstat(3, &file) != 0) return false;
  require(S_ISREG(file.st_mode) && (fcntl(3, F_GETFL) & O_ACCMODE) == O_RDONLY);
  return true;
}

void reopen_kept_file() {
  const int own = open("/proc/self/fd/3", O_RDONLY);
  require(own >= 0 && lseek(own, lseek(3, 0, SEEK_CUR), SEEK_SET) >= 0 &&
          dup3(own, 3, fcntl(3, F_GETFD) == FD_CLOEXEC ? O_CLOEXEC : 0) == 3 && close(own) == 0);
}

// It already has the interpreter's Landlock rules, resource limits and list of allowed calls.
std::span<const char> become_run(int socket) {
  close(kSocket);
  alignas(sock_filter) static std::array<char, kLongestRun> buffer;
  Descriptors got;
  const std::size_t size = receive(socket, buffer.data(), buffer.size() - 1, got);
  Run run;
  std::memcpy(&run, buffer.data(), sizeof run);
  require(setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0);
  const bool joined = got.numbers[3] >= 0 && write(got.numbers[3], "0", 1) == 1;
  for (int stream = 0; stream < 3; ++stream) require(dup2(got.numbers[stream], stream) == stream);
  for (const int descriptor : got.numbers) close(descriptor);

  const sock_fprog filter{run.filter_length, reinterpret_cast<sock_filter*>(&buffer[sizeof run])};
  const auto loaded = static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, run.filter_flags, &filter));
  require(loaded >= 0);
  resume_other_threads();  // only now, so that they inherit the filter and the cgroup
  const int listener = (run.filter_flags & SECCOMP_FILTER_FLAG_NEW_LISTENER) != 0 ? loaded : -1;
  send(socket, Confined{joined}, listener);
  close(listener);
  close(socket);
  return std::span(buffer).first(size).subspan(sizeof run + run.filter_length * sizeof(sock_filter));
}

}  // namespace

std::int64_t cpu_microseconds() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * 1'000'000 + used.tv_nsec / 1000;
}

std::span<const char> serve() {
  park_other_threads();
  const bool has_file = keeps_a_file();
  send(kSocket, Started{cpu_microseconds()});
  while (true) {
    char nothing = 0;
    Descriptors got;
    receive(kSocket, &nothing, 1, got);
    // The helper must be the parent, to watch and to reap a run as it does any other.
    const pid_t pid = fork_sibling();
    if (pid == 0) {
      if (has_file) reopen_kept_file();
      return become_run(got.numbers[0]);
    }
    close(got.numbers[0]);
    send(kSocket, pid);
  }
}

}  // namespace gavel::warm
