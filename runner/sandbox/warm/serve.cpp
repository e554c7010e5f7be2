#include "runner/sandbox/warm/serve.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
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

// A fork would copy only one thread, and would share an open file's position with every other run.
void require_plain_state() {
  struct stat status{};
  // The folder's links can be counted where Landlock does not let it be read.
  require(stat("/proc/self/task", &status) == 0 && status.st_nlink == 3);
  for (int descriptor = 3; descriptor < kSocket; ++descriptor) require(fstat(descriptor, &status) != 0);
}

// Returns 0 in the copy. The helper must be its parent, to watch and to reap it as it does any other run.
pid_t fork_sibling() {
  pid_t* id = nullptr;  // where the C library keeps the thread's id
  require(prctl(PR_GET_TID_ADDRESS, &id) == 0 && id != nullptr);
  // Architectures differ in which of the last two arguments they take for that.
  const long pid =
      syscall(SYS_clone, CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, nullptr, nullptr, id, id);
  require(pid >= 0);
  return static_cast<pid_t>(pid);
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
  const int listener = (run.filter_flags & SECCOMP_FILTER_FLAG_NEW_LISTENER) != 0 ? loaded : -1;
  send(socket, Confined{joined}, listener);
  close(listener);
  close(socket);
  return std::span(buffer).first(size).subspan(sizeof run + run.filter_length * sizeof(sock_filter));
}

}  // namespace

std::span<const char> serve() {
  require_plain_state();
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  send(kSocket, Started{used.tv_sec * 1'000'000 + used.tv_nsec / 1000});
  while (true) {
    char nothing = 0;
    Descriptors got;
    receive(kSocket, &nothing, 1, got);
    const pid_t pid = fork_sibling();
    if (pid == 0) return become_run(got.numbers[0]);
    close(got.numbers[0]);
    send(kSocket, pid);
  }
}

}  // namespace gavel::warm
