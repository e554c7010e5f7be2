#pragma once

#include <string>

#include "runner/base/fd.hpp"
#include "runner/base/units.hpp"

namespace gavel {

// The memory cgroup that a helper's runs join, one after another. Reusing it costs a fraction of making one per run.
// It works through descriptors, which stay writable after the helper's mounts have become read-only.
class Cgroup {
 public:
  // Makes a child of `parent`, or throws a JudgeError.
  Cgroup(const std::string& parent, int version);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  // The cgroup's own limit is higher than the run's, since it is also charged for page cache and kernel memory. So
  // a run that the cgroup kills has a peak above its limit, like any other that needs too much.
  void prepare(Bytes run_limit);

  // Moves the calling process in, and allocates nothing.
  bool join() const { return write(members_.get(), "0", 1) == 1; }

 private:
  int version_;
  std::string name_;
  Fd parent_;
  Fd folder_;
  Fd members_;
  Bytes limit_{UINT64_MAX};
};

}  // namespace gavel
