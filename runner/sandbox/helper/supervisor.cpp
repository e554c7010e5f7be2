#include "runner/sandbox/helper/supervisor.hpp"

#include <fcntl.h>
#include <link.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstring>

#include "runner/base/fd.hpp"
#include "runner/sandbox/helper/scratch.hpp"

namespace gavel {
namespace {

// The helper cannot see what the program's call returns, but the kernel gives the same answer to the same question.
bool kernel_refuses(std::uint64_t size, int flags) {
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (address == MAP_FAILED) return true;
  munmap(address, size);
  return false;
}

bool is_signal_call(int number) {
  return number == SYS_kill || number == SYS_tkill || number == SYS_tgkill || number == SYS_rt_sigqueueinfo ||
         number == SYS_rt_tgsigqueueinfo;
}

bool starts_process(int number) {
#ifdef SYS_fork
  if (number == SYS_fork || number == SYS_vfork) return true;
#endif
  return number == SYS_clone;
}

bool is_in_group(pid_t target, pid_t group) {
  return target == 0 || target == -group || (target > 0 && getpgid(target) == group);
}

}  // namespace

void answer_call(int listener, const Supervised& run, Measurement& noted) {
  seccomp_notif call{};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  seccomp_notif_resp answer{.id = call.id};
  if (call.data.nr == SYS_mmap) {
    const std::uint64_t size = call.data.args[1];
    noted.allocation_refused |=
        size > run.memory_limit.count && kernel_refuses(size, static_cast<int>(call.data.args[3] & MAP_NORESERVE));
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (starts_process(call.data.nr)) {
    noted.process_refused = true;
    answer.error = -EPERM;
  } else if (!is_signal_call(call.data.nr)) {
    // A chmod. Its path is in the program's memory and cannot be trusted, so do what it is nearly always for.
    make_files_executable(run.writable);
  } else if (is_in_group(static_cast<pid_t>(call.data.args[0]), run.group)) {
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else {
    answer.error = -EPERM;
  }
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

bool static_data_refused(const std::string& program, Bytes memory_limit) {
  const Fd file(open(program.c_str(), O_RDONLY | O_CLOEXEC));
  ElfW(Ehdr) header{};
  if (pread(file.get(), &header, sizeof header, 0) != sizeof header) return false;
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return false;
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    ElfW(Phdr) segment{};
    const auto offset = static_cast<off_t>(header.e_phoff + i * sizeof segment);
    if (pread(file.get(), &segment, sizeof segment, offset) != sizeof segment) return false;
    if (segment.p_type == PT_LOAD && segment.p_memsz > memory_limit.count && kernel_refuses(segment.p_memsz, 0)) {
      return true;
    }
  }
  return false;
}

}  // namespace gavel
