#include "runner/sandbox/helper/namespaces.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/sandbox/kernel_files.hpp"

namespace gavel {
namespace {

// mount_setattr(2), which glibc declares only from 2.36.
bool set_read_only(const char* path, bool read_only, bool recursive) {
  constexpr std::uint64_t kReadOnly = 1;
  constexpr unsigned kRecursive = 0x8000;
  const std::array<std::uint64_t, 4> attributes{read_only ? kReadOnly : 0, read_only ? 0 : kReadOnly, 0, 0};
  return syscall(SYS_mount_setattr, AT_FDCWD, path, recursive ? kRecursive : 0, &attributes, sizeof attributes) == 0;
}

void set_up(const std::string& writable, uid_t user, gid_t group) {
  const auto to_itself = [](unsigned id) { return std::to_string(id) + " " + std::to_string(id) + " 1"; };
  if (!write_kernel_file("/proc/self/setgroups", "deny") || !write_kernel_file("/proc/self/uid_map", to_itself(user)) ||
      !write_kernel_file("/proc/self/gid_map", to_itself(group))) {
    throw_errno("cannot use a user namespace");
  }
  if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
      mount(writable.c_str(), writable.c_str(), nullptr, MS_BIND, nullptr) != 0 ||
      mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) != 0 ||
      !set_read_only("/", true, true) || !set_read_only(writable.c_str(), false, false)) {
    throw_errno("cannot mount in a namespace");
  }
}

}  // namespace

NamespaceFork fork_into_namespaces(const std::string& writable) {
  constexpr long kFlags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | SIGCHLD;
  const uid_t user = geteuid();
  const gid_t group = getegid();
  Pipe failure = make_pipe();
  const auto child = static_cast<pid_t>(syscall(SYS_clone, kFlags, nullptr, nullptr, nullptr, nullptr));
  if (child < 0) return {-1, "cannot make a user namespace: " + errno_text(errno)};

  // Some systems grant the namespace and then refuse its use. That spoils only the child.
  if (child == 0) {
    try {
      set_up(writable, user, group);
    } catch (const JudgeError& error) {
      write_all(failure.write.get(), error.what());
      _exit(1);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return {0, {}};
  }
  failure.write.close();
  std::string why_not(256, '\0');
  why_not.resize(read_some(failure.read.get(), why_not.data(), why_not.size()));
  if (why_not.empty()) return {child, {}};
  waitpid(child, nullptr, 0);
  return {-1, why_not};
}

void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_capset, &header, none.data()) != 0) {
    throw_errno("cannot drop capabilities");
  }
}

}  // namespace gavel
