#include "runner/sandbox/task_room.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {
namespace {

std::uint64_t tasks_of_user() {
  std::uint64_t count = 0;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/proc", ignored)) {
    if (!is_digit(entry.path().filename().native().front())) continue;
    const std::string status = read_kernel_file(entry.path() / "status");
    if (number_after(status, "\nUid:") == getuid()) count += number_after(status, "\nThreads:");
  }
  return count;
}

// The cgroups at and above gavel's that limit their tasks, each with its limit.
std::vector<std::pair<fs::path, std::uint64_t>> task_limited_cgroups() {
  std::vector<std::pair<fs::path, std::uint64_t>> found;
  for (fs::path folder = locate_own_cgroup("pids").folder; is_file(folder / "cgroup.procs") && folder.is_absolute();
       folder = folder.parent_path()) {
    if (const std::uint64_t most = number_after(read_kernel_file(folder / "pids.max"), "")) {
      found.emplace_back(folder, most);
    }
  }
  return found;
}

}  // namespace

TaskRoom task_room() {
  TaskRoom room{kMostTasks, "the machine has no room for more threads and processes"};
  const auto tighten = [&](std::uint64_t most, std::uint64_t used, const char* name) {
    const std::uint64_t free = most - std::min(used, most);
    if (free >= static_cast<std::uint64_t>(room.free)) return;
    room = {static_cast<int>(free), fmt::format("{} caps threads and processes at {}", name, most)};
  };
  // The kernel does not hold root to this limit. Counting one user's tasks is slow, and the machine's count is a bound.
  rlimit limit{};
  if (getuid() != 0 && getrlimit(RLIMIT_NPROC, &limit) == 0 &&
      limit.rlim_cur < number_after(read_kernel_file("/proc/loadavg"), "/") + kMostTasks) {
    tighten(limit.rlim_cur, tasks_of_user(), "ulimit -u");
  }
  static const auto cgroups = task_limited_cgroups();
  for (const auto& [folder, most] : cgroups) {
    tighten(most, number_after(read_kernel_file(folder / "pids.current"), ""), "the cgroup's pids.max (TasksMax)");
  }
  return room;
}

}  // namespace gavel
