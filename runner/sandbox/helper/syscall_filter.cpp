#include "runner/sandbox/helper/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

// Calls that touch only the caller, or files as far as Landlock lets them.
constexpr std::string_view kAllowed =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup dup2 dup3 "
    "pipe pipe2 sendfile splice tee copy_file_range fsync fdatasync ftruncate flock fadvise64 readahead "
    "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents "
    "getdents64 getcwd chdir fchdir creat rename renameat renameat2 link linkat unlink unlinkat rmdir "
    "brk mmap munmap mremap mprotect madvise mincore msync membarrier get_mempolicy "
    "futex futex_waitv set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_getattr sched_get_priority_min sched_get_priority_max getcpu getpriority "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack signalfd4 "
    "restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun "
    "timer_delete timerfd_create timerfd_settime timerfd_gettime nanosleep clock_nanosleep "
    "clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit sysinfo uname getrandom "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd "
    "eventfd2 sendmsg recvmsg sendto recvfrom shutdown getsockname getsockopt "
    "getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid getgroups capget "
    "setuid setgid setreuid setregid setresuid setresgid "  // without capabilities, these can change nothing
    "execve execveat wait4 waitid exit exit_group seccomp landlock_add_rule landlock_restrict_self";

// The helper needs these, or decides on them. RunFilter deals with each.
constexpr std::string_view kNewProcess = "fork vfork";
constexpr std::string_view kSignals = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";
constexpr std::string_view kChangeMode = "chmod fchmod fchmodat";
constexpr std::string_view kChangeTimes = "utime utimes utimensat futimesat";
constexpr std::string_view kLeaveGroup = "setpgid";

// Any other call fails with ENOSYS, which makes libraries fall back to older ones. These get a clearer error.
constexpr std::string_view kRefused =
    "socket connect bind listen accept accept4 ptrace process_vm_readv process_vm_writev setsid truncate chown fchown "
    "lchown fchownat symlink symlinkat mknod mknodat mount umount2 chroot unshare setns setpriority sched_setaffinity "
    "mlock mlockall";
constexpr std::string_view kUnsupported =
    "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr removexattr "
    "lremovexattr fremovexattr";

// Without it, older kernels turn on a mitigation that slows the program being timed.
constexpr unsigned kFullSpeed = SECCOMP_FILTER_FLAG_SPEC_ALLOW;

constexpr std::uint32_t kPidPlaceholder = 0x7ACE0F1D;

// The kernel refuses only a mapping larger than the machine's memory, so smaller ones need no watching.
constexpr Bytes kWatchedMapping = mib(256);

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// For an argument of type int, whose upper half the kernel ignores.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) { return masked(argument, UINT32_MAX, value); }

class Rules {
 public:
  explicit Rules(std::uint32_t default_action) : context_(seccomp_init(default_action), seccomp_release) {
    if (!context_) throw JudgeError("libseccomp cannot make a filter");
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
  }

  void add(std::uint32_t action, std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string& name : split_words(names)) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;  // this architecture has no such call
      const int status = seccomp_rule_add_array(context_.get(), action, number, conditions.size(), conditions.data());
      if (status < 0) throw JudgeError("libseccomp refuses the rule for " + name + ": " + errno_text(-status));
    }
  }

  void allow_values(std::string_view name, unsigned argument, std::initializer_list<std::uint32_t> values) {
    for (const std::uint32_t value : values) add(SCMP_ACT_ALLOW, name, {equals(argument, value)});
  }

  std::vector<sock_filter> compile() const {
    const Fd file = memory_file();
    if (seccomp_export_bpf(context_.get(), file.get()) < 0) throw JudgeError("libseccomp cannot compile a filter");
    const std::string bytes = read_whole(file.get());
    std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
    std::memcpy(program.data(), bytes.data(), bytes.size());
    return program;
  }

 private:
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

int load_program(std::vector<sock_filter>& program, unsigned flags) {
  const sock_fprog header{static_cast<unsigned short>(program.size()), program.data()};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | kFullSpeed, &header));
}

// Before Landlock ABI 3, O_TRUNC empties a file that may only be read, unless the open also asks to write.
void allow_opening(Rules& rules, std::string_view name, unsigned flags) {
  rules.add(SCMP_ACT_ALLOW, name, {masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY)});
  rules.add(SCMP_ACT_ALLOW, name, {masked(flags, O_ACCMODE, O_WRONLY)});
  rules.add(SCMP_ACT_ALLOW, name, {masked(flags, O_ACCMODE, O_RDWR)});
  rules.add(SCMP_ACT_ERRNO(EACCES), name, {masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
}

}  // namespace

void load_allowed_calls() {
  Rules rules(SCMP_ACT_ERRNO(ENOSYS));
  for (const std::string_view names : {kAllowed, kNewProcess, kSignals, kChangeMode, kChangeTimes, kLeaveGroup}) {
    rules.add(SCMP_ACT_ALLOW, names);
  }
  rules.add(SCMP_ACT_ERRNO(EPERM), kRefused);
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), kUnsupported);
  // Mono asks for the usual policy for each thread, and complains on stdout if that fails.
  rules.add(SCMP_ACT_ERRNO(0), "sched_setscheduler", {equals(1, SCHED_OTHER)});
  allow_opening(rules, "open", 1);
  allow_opening(rules, "openat", 2);

  // A folder that its owner cannot enter would hide from the size watch and from the clean-up.
  rules.add(SCMP_ACT_ALLOW, "mkdir", {masked(1, S_IRWXU, S_IRWXU)});
  rules.add(SCMP_ACT_ALLOW, "mkdirat", {masked(2, S_IRWXU, S_IRWXU)});
  rules.add(SCMP_ACT_ALLOW, "umask", {masked(0, S_IRWXU, 0)});

  constexpr std::uint64_t kNamespaces =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  rules.add(SCMP_ACT_ALLOW, "clone", {masked(0, kNamespaces, 0)});
  rules.add(SCMP_ACT_ALLOW, "prlimit64", {equals(0, 0)});
  // A connected pair is a pipe by another name. A datagram socket could also send to addresses.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.add(SCMP_ACT_ALLOW, "socketpair", {equals(0, AF_UNIX), masked(1, 0xF, type)});
  }
  rules.allow_values("fcntl", 1,
                     {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW,
                      F_GETPIPE_SZ, F_SETPIPE_SZ});
  rules.allow_values("ioctl", 1,
                     {TCGETS, TCSETS, TCSETSW, TCSETSF, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
                      SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND});
  rules.allow_values("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_GET_TID_ADDRESS});

  std::vector<sock_filter> program = rules.compile();
  if (load_program(program, 0) != 0) throw_errno("cannot load a seccomp filter");
}

bool can_supervise() {
  const pid_t child = fork();
  if (child == 0) {
    std::vector<sock_filter> allow_all{BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    _exit(load_program(allow_all, SECCOMP_FILTER_FLAG_NEW_LISTENER) < 0 ? 1 : 0);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

RunFilter::RunFilter(Profile profile, bool supervised) : supervised_(supervised) {
  constexpr std::uint32_t kRefuse = SCMP_ACT_ERRNO(EPERM);
  constexpr std::uint32_t kPretend = SCMP_ACT_ERRNO(0);
  Rules rules(SCMP_ACT_ALLOW);
  rules.add(kRefuse, kLeaveGroup);
  rules.add(kRefuse, "prctl", {equals(0, PR_SET_PDEATHSIG)});
  rules.add(supervised ? SCMP_ACT_NOTIFY : kRefuse, kSignals, {{0, SCMP_CMP_NE, kPidPlaceholder, 0}});
  // Node.js makes a pipe non-blocking, and then loses what it has not yet written when the program calls exit().
  rules.add(kPretend, "ioctl", {equals(0, STDOUT_FILENO), equals(1, FIONBIO)});
  rules.add(kPretend, "fcntl", {equals(0, STDOUT_FILENO), equals(1, F_SETFL)});
  if (supervised) {
    rules.add(SCMP_ACT_NOTIFY, "mmap", {{1, SCMP_CMP_GE, kWatchedMapping.count, 0}, masked(2, PROT_WRITE, PROT_WRITE)});
  }
  if (profile == Profile::submission) {
    // The helper refuses these too, and takes note.
    rules.add(supervised ? SCMP_ACT_NOTIFY : kRefuse, kNewProcess);
    rules.add(supervised ? SCMP_ACT_NOTIFY : kRefuse, "clone", {masked(0, CLONE_THREAD, 0)});
    rules.add(kRefuse, kChangeMode);
    rules.add(kRefuse, kChangeTimes);
  } else {
    // Linkers and scripts give up if these fail, and Landlock cannot keep them inside the scratch folder.
    rules.add(supervised ? SCMP_ACT_NOTIFY : kPretend, kChangeMode);
    rules.add(kPretend, kChangeTimes);
  }
  program_ = rules.compile();
  for (std::size_t i = 0; i < program_.size(); ++i) {
    if (program_[i].k == kPidPlaceholder) own_pid_slots_.push_back(i);
  }
}

const std::vector<sock_filter>& RunFilter::program_for(pid_t self) {
  for (const std::size_t slot : own_pid_slots_) program_[slot].k = self;
  return program_;
}

unsigned RunFilter::flags() const { return kFullSpeed | (supervised_ ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0); }

int RunFilter::load(pid_t self) {
  program_for(self);
  return load_program(program_, flags());
}

}  // namespace gavel
