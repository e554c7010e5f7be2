// gavel-warm.so. Preloaded into CPython, it stops the interpreter at the moment when that opens its script, and lets
// each run go on from there in a new process. So all that a script can see of its start is the interpreter's own doing.
//
// It uses nothing of the C++ library, which would otherwise be loaded into every run.

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "runner/sandbox/warm/messages.hpp"

namespace gavel::warm {
namespace {

std::array<char, PATH_MAX> script;
std::array<char, 1024> modules;

// The helper then starts the run cold.
void require(bool holds) {
  if (!holds) _exit(1);
}

template <typename Result = void*, typename... Arguments>
Result call(const char* name, Arguments... arguments) {
  void* function = dlsym(RTLD_DEFAULT, name);
  require(function != nullptr);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

template <std::size_t Size>
void take_variable(const char* name, std::array<char, Size>& value) {
  const char* text = std::getenv(name);
  require(text != nullptr && std::strlen(text) < Size);
  std::memcpy(value.data(), text, std::strlen(text));
  unsetenv(name);
}

[[gnu::constructor]] void read_settings() {
  take_variable(kScriptVariable, script);
  take_variable(kModulesVariable, modules);
  unsetenv("LD_PRELOAD");
}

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

// The helper must be the parent, to watch and to reap a run as it does any other. A go-between that borrows this
// process's memory forks and ends at once, and the helper inherits the orphan. Returns 0 in the orphan, which has
// memory of its own.
pid_t fork_for_helper() {
  static volatile pid_t forked = -1;
  forked = -1;
  const pid_t between = vfork();  // NOLINT(clang-analyzer-security.insecureAPI.vfork,bugprone-unsafe-functions)
  if (between == 0) {
    const pid_t pid = fork();  // NOLINT(clang-analyzer-unix.Vfork)
    if (pid == 0) return 0;
    forked = pid;
    _exit(0);
  }
  require(between > 0 && TEMP_FAILURE_RETRY(waitpid(between, nullptr, 0)) == between && forked > 0);
  return forked;
}

void add_argument(const char* text) {
  void* word = call("PyUnicode_DecodeFSDefault", text);
  require(word != nullptr);
  for (const char* name : {"argv", "orig_argv"}) {
    if (void* list = call("PySys_GetObject", name)) require(call<int>("PyList_Append", list, word) == 0);
  }
  call<void>("Py_DecRef", word);
}

// It already has the interpreter's Landlock rules, resource limits and list of allowed calls.
void become_run(int socket) {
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

  call<void>("PyOS_AfterFork_Child");
  for (std::size_t at = sizeof run + run.filter_length * sizeof(sock_filter); at < size;
       at += std::strlen(&buffer[at]) + 1)
    add_argument(&buffer[at]);

  const sock_fprog filter{run.filter_length, reinterpret_cast<sock_filter*>(&buffer[sizeof run])};
  const auto loaded = static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, run.filter_flags, &filter));
  require(loaded >= 0);
  const int listener = (run.filter_flags & SECCOMP_FILTER_FLAG_NEW_LISTENER) != 0 ? loaded : -1;
  send(socket, Confined{joined}, listener);
  close(listener);
  close(socket);
}

// Returns only in a run's process.
void serve() {
  const int lock = call<int>("PyGILState_Ensure");
  char* rest = modules.data();
  while (const char* name = strsep(&rest, " ")) {
    if (*name == '\0') continue;
    void* module = call("PyImport_ImportModule", name);
    require(module != nullptr);
    call<void>("Py_DecRef", module);
  }
  // A file that was opened during the start would be one file for all runs.
  const int lowest_free = dup(0);
  require(lowest_free == 3 && close(lowest_free) == 0);
  call<void>("PyOS_BeforeFork");
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  send(kSocket, Started{(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 + usage.ru_utime.tv_usec +
                        usage.ru_stime.tv_usec});
  while (true) {
    char nothing = 0;
    Descriptors got;
    receive(kSocket, &nothing, 1, got);
    const pid_t pid = fork_for_helper();
    if (pid == 0) {
      become_run(got.numbers[0]);
      return call<void>("PyGILState_Release", lock);
    }
    close(got.numbers[0]);
    send(kSocket, pid);
  }
}

void* open_stream(const char* function, const char* path, const char* mode) {
  if (script[0] != '\0' && std::strcmp(path, script.data()) == 0) {
    script[0] = '\0';
    serve();
  }
  return reinterpret_cast<void* (*)(const char*, const char*)>(dlsym(RTLD_NEXT, function))(path, mode);
}

}  // namespace
}  // namespace gavel::warm

extern "C" {
[[gnu::visibility("default")]] void* fopen(const char* path, const char* mode) {
  return gavel::warm::open_stream("fopen", path, mode);
}
[[gnu::visibility("default")]] void* fopen64(const char* path, const char* mode) {
  return gavel::warm::open_stream("fopen64", path, mode);
}
}
