#pragma once

#include <string>
#include <string_view>

#include "runner/base/files.hpp"

namespace gavel {

struct CgroupLocation {
  int version = 0;  // 0: no memory controller is mounted
  fs::path folder;
};

// Finds the folder of a process's memory cgroup, from the text of its /proc files "cgroup" and "mountinfo".
CgroupLocation locate_memory_cgroup(std::string_view cgroups, std::string_view mounts);

// gavel's own cgroup, made ready for the helpers to create theirs beneath it.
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
