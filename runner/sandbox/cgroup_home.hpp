#pragma once

#include <string>
#include <string_view>

#include "runner/base/files.hpp"

namespace gavel {

struct CgroupLocation {
  int version = 0;  // 0: the controller is not mounted
  fs::path folder;
};

// Finds the folder of a process's cgroup for a controller, from the text of its /proc files "cgroup" and "mountinfo".
CgroupLocation locate_cgroup(std::string_view controller, std::string_view cgroups, std::string_view mounts);
CgroupLocation locate_own_cgroup(std::string_view controller);

// Whether systemd has left the cgroup to the processes in it, or does not manage it at all. In any other, it stops the
// whole unit after an OOM kill, and undoes changes when it reloads. `run` stands for /run.
bool is_delegated(const fs::path& cgroup, const fs::path& run = "/run");

// gavel's own memory cgroup, made ready for the helpers to create theirs beneath it.
class CgroupHome {
 public:
  CgroupHome();
  CgroupHome(const CgroupHome&) = delete;
  CgroupHome& operator=(const CgroupHome&) = delete;
  ~CgroupHome();

  const CgroupLocation& location() const { return location_; }
  // Empty if it can be used.
  const std::string& why_not() const { return why_not_; }

 private:
  std::string enable_memory_controller();

  CgroupLocation location_;
  std::string why_not_;
  fs::path leaf_;  // where gavel moved itself, if it had to
};

}  // namespace gavel
