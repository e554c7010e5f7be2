#include "runner/sandbox/helper/cgroup.hpp"

#include <sys/stat.h>

#include <cerrno>

#include "runner/base/error.hpp"
#include "runner/sandbox/kernel_files.hpp"

namespace gavel {

Cgroup::Cgroup(const std::string& parent, int version)
    : version_(version),
      name_("gavel-helper-" + std::to_string(getpid())),
      parent_(open(parent.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!parent_ || mkdirat(parent_.get(), name_.c_str(), 0755) != 0) throw_errno("cannot make a cgroup");
  if (!open_files()) {
    const std::string cause = errno_text(errno);
    unlinkat(parent_.get(), name_.c_str(), AT_REMOVEDIR);
    throw JudgeError("cannot use a cgroup: " + cause);
  }
}

bool Cgroup::open_files() {
  folder_ = Fd(openat(parent_.get(), name_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Swapping would hide memory from the resident size. A machine without swap accounting lacks these files.
  write_kernel_file(version_ == 1 ? "memory.swappiness" : "memory.swap.max", "0", folder_.get());
  // Moving one thread through "tasks" avoids a lock that is shared by the whole machine.
  members_ = Fd(openat(folder_.get(), version_ == 1 ? "tasks" : "cgroup.procs", O_WRONLY | O_CLOEXEC));
  limit_ = {UINT64_MAX};
  return static_cast<bool>(members_);
}

void Cgroup::renew() {
  lost_ = lost_ || unlinkat(parent_.get(), name_.c_str(), AT_REMOVEDIR) != 0 ||
          mkdirat(parent_.get(), name_.c_str(), 0755) != 0 || !open_files();
}

Cgroup::~Cgroup() { unlinkat(parent_.get(), name_.c_str(), AT_REMOVEDIR); }

void Cgroup::prepare(Bytes run_limit, Bytes files) {
  const Bytes limit = with_page_tables(run_limit) + files + mib(32);
  const char* setting = version_ == 1 ? "memory.limit_in_bytes" : "memory.max";
  // Version 2 keeps the cgroup when its controller is taken away, and drops only the controller's files.
  lost_ = lost_ || faccessat(folder_.get(), setting, F_OK, 0) != 0;
  if (lost_ || limit == limit_) return;
  if (write_kernel_file(setting, std::to_string(limit.count), folder_.get())) {
    limit_ = limit;
  } else {
    // If the kernel cannot lower the limit just now, the higher one stays and the next run tries again.
    lost_ = limit > limit_;
  }
}

std::uint64_t Cgroup::oom_kills() const {
  return number_after(read_kernel_file(version_ == 1 ? "memory.oom_control" : "memory.events", folder_.get()),
                      "\noom_kill ");
}

std::uint64_t Cgroup::times_at_limit() const {
  return version_ == 1 ? number_after(read_kernel_file("memory.failcnt", folder_.get()), "")
                       : number_after(read_kernel_file("memory.events", folder_.get()), "\noom ");
}

}  // namespace gavel
