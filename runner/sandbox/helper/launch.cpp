#include "runner/sandbox/helper/launch.hpp"

#include <linux/close_range.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <thread>

#include "runner/base/error.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/warm/messages.hpp"

namespace gavel {
namespace {

// The child shares the helper's memory until it executes the program, while the helper stands still. That is much
// cheaper than fork(), but the child may only make system calls, and it reports back through this.
struct Plan {
  const Job& job;
  std::array<int, 3> streams;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  Bytes stack;
  bool shares_descriptors = false;  // until it has opened those that the helper is to hold
  std::vector<int> own_proc_files;
  int listener = -1;
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<char*> pointers(const std::vector<std::string>& strings) {
  std::vector<char*> result;
  result.reserve(strings.size() + 1);
  for (const std::string& string : strings) result.push_back(const_cast<char*>(string.c_str()));
  result.push_back(nullptr);
  return result;
}

bool limit(__rlimit_resource resource, rlim_t value, bool may_raise = false) {
  rlimit current{};
  if (getrlimit(resource, &current) != 0) return false;
  value = std::min(value, current.rlim_max);
  const rlimit wanted{value, may_raise ? current.rlim_max : value};
  return setrlimit(resource, &wanted) == 0;
}

bool is_capped(__rlimit_resource resource) {
  rlimit current{};
  return getrlimit(resource, &current) == 0 && current.rlim_cur != RLIM_INFINITY;
}

// Far more than the memory limit, so that deep recursion and large local arrays are judged by what they touch. But
// glibc gives every thread a stack of this size too, and the kernel must be willing to promise that.
Bytes stack_size(Bytes memory_limit) {
  static const bool counts_reservations = overcommit_is_strict() || is_capped(RLIMIT_AS) || is_capped(RLIMIT_DATA);
  struct sysinfo machine{};
  sysinfo(&machine);
  const Bytes half_the_machine{(machine.totalram + machine.totalswap) / 2 * machine.mem_unit};
  return std::min(std::max(memory_limit * 2, counts_reservations ? Bytes{} : mib(4096)), half_the_machine);
}

bool set_limits(const RunLimits& limits, Bytes stack) {
  // A core limit of 1, unlike 0, also keeps the kernel from starting a crash handler.
  return limit(RLIMIT_STACK, stack.count, true) && limit(RLIMIT_CORE, 1) && limit(RLIMIT_CPU, cpu_backstop(limits)) &&
         limit(RLIMIT_FSIZE, limits.disk.count + 1) && limit(RLIMIT_NOFILE, kMostOpenFiles);
}

// Only the child can name its own files in /proc. One that this kernel lacks is skipped.
bool apply_landlock(Plan& plan) {
  const Job& job = plan.job;
  for (std::size_t i = 0; i < job.own_proc_files.size(); ++i) {
    plan.own_proc_files[i] = open(job.own_proc_files[i].c_str(), O_PATH | O_CLOEXEC);
    const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE, plan.own_proc_files[i]};
    if (rule.parent_fd < 0) continue;
    if (syscall(SYS_landlock_add_rule, job.ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) return false;
  }
  return syscall(SYS_landlock_restrict_self, job.ruleset.get(), 0) == 0;
}

// Returns the step that failed.
const char* confine_and_execute(Plan& plan) {
  const Job& job = plan.job;
  if (setpgid(0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return "start a process group for";
  if (job.cgroup != nullptr) job.cgroup->join();
  if (!set_limits(job.limits, plan.stack)) return "set the limits of";
  if (chdir(job.folder.c_str()) != 0) return "enter the folder of";
  if (job.ruleset && !apply_landlock(plan)) return "apply Landlock to";
  if (job.filter != nullptr) {
    const int loaded = job.filter->load(getpid());
    if (loaded < 0) return "apply seccomp to";
    if (job.filter->supervised()) plan.listener = loaded;
  }
  if (plan.shares_descriptors && syscall(SYS_close_range, ~0U, ~0U, CLOSE_RANGE_UNSHARE) != 0) {
    return "separate the descriptors of";
  }
  for (int stream = 0; stream < 3; ++stream) {
    if (dup2(plan.streams[stream], stream) < 0) return "connect the streams of";
  }
  if (job.warm_socket >= 0 && dup2(job.warm_socket, warm::kSocket) < 0) return "connect the socket of";
  // When its reader has gone, a program's writes fail. It is not killed, so its own verdict can still be heard.
  if (job.piped) std::signal(SIGPIPE, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execve(plan.arguments[0], plan.arguments.data(), plan.environment.data());
  return "run";
}

int child_main(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  plan.failed_step = confine_and_execute(plan);
  plan.error = errno;
  _exit(127);
}

}  // namespace

unsigned long cpu_backstop(const RunLimits& limits) {
  return static_cast<unsigned long>(std::ceil((limits.cpu + limits.flood_time).count())) + 2;
}

Launched launch(const Job& job, const std::array<int, 3>& streams) {
  alignas(16) static std::array<char, 64 << 10> stack;
  const bool supervised = job.filter != nullptr && job.filter->supervised();
  for (int attempt = 1;; ++attempt) {
    Plan plan{job, streams, pointers(job.arguments), pointers(job.environment), stack_size(job.limits.memory)};
    plan.shares_descriptors = supervised || !job.own_proc_files.empty();
    plan.own_proc_files.assign(job.own_proc_files.size(), -1);
    const int flags = CLONE_VM | CLONE_VFORK | (plan.shares_descriptors ? CLONE_FILES : 0) | SIGCHLD;
    const pid_t pid = clone(child_main, stack.data() + stack.size(), flags, &plan);
    if (pid < 0) throw_errno("cannot start a process");
    Launched launched{pid, Fd(plan.listener)};
    for (const int file : plan.own_proc_files) launched.own_proc_files.emplace_back(file);
    if (plan.failed_step == nullptr) return launched;
    waitpid(pid, nullptr, 0);
    // A process that gavel was starting may hold, for a moment, the descriptor through which the program was written.
    if (plan.error != ETXTBSY || attempt == 100) {
      throw JudgeError(std::string("cannot ") + plan.failed_step + " " + job.arguments[0] + ": " +
                       errno_text(plan.error));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace gavel
