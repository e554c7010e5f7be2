#pragma once

#include <sys/types.h>

#include <set>
#include <string>

#include "runner/base/units.hpp"

// Readings from /proc while a run goes on. They serve to stop it; wait4() gives the figures that decide.
namespace gavel {

struct Usage {
  Seconds cpu{};
  Seconds waiting{};  // ready to run, while no processor was free
  Bytes resident;
  int tasks = 0;
  std::set<std::string> processes;  // their ids
};

// Of `leader`, and of every other process that descends from the helper.
Usage sample_usage(pid_t leader);

// The size of the nameless files that the processes hold open on this folder's disk, their stdin aside.
Bytes unlinked_size(const std::set<std::string>& processes, const std::string& folder);

// The time that all the machine's processors together have spent idle.
Seconds machine_idle_time();

}  // namespace gavel
