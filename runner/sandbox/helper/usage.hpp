#pragma once

#include <sys/types.h>

#include <set>
#include <string>
#include <vector>

#include "runner/base/units.hpp"

// Readings from /proc while a run goes on. They serve to stop it; wait4() gives the figures that decide.
namespace gavel {

struct Usage {
  Seconds cpu{};
  Seconds waiting{};  // ready to run, while no processor was free
  Bytes resident;
  Bytes page_tables;
  bool stopped = false;  // by a signal
  bool blocked = false;  // on a disk
  int tasks = 0;
  std::set<std::string> processes;  // their ids
};

// Of `leader`, and of every other process that descends from the helper, but for the `idle` ones.
Usage sample_usage(pid_t leader, const std::set<std::string>& idle);

// Their folders in /proc.
std::vector<std::string> threads_of(const std::string& pid);

// The size of the nameless files that the processes hold open on this folder's disk, their stdin aside.
Bytes unlinked_size(const std::set<std::string>& processes, const std::string& folder);

// The time that all the machine's processors together have spent idle.
Seconds machine_idle_time();

// How many processes the kernel has killed for want of memory, in any cgroup.
std::uint64_t machine_oom_kills();

// How many threads and processes have started since `first`, that one included, in the helper's pid namespace.
int tasks_started_since(pid_t first);

}  // namespace gavel
