#pragma once

#include <string>

#include "runner/base/fd.hpp"
#include "runner/base/units.hpp"

namespace gavel {

// The most that a run may take together with its page tables. The watch stops it there, with or without a cgroup.
constexpr Bytes with_page_tables(Bytes run_limit) { return run_limit + Bytes{run_limit.count / 4} + mib(32); }

// The memory cgroup that a helper's runs join, one after another. Reusing it costs a fraction of making one per run.
// It works through descriptors, which stay writable after the helper's mounts have become read-only. Whoever manages
// the machine's cgroups may take it away at any time: it is then lost, and runs go on without it.
class Cgroup {
 public:
  // Makes a child of `parent`, or throws a JudgeError.
  Cgroup(const std::string& parent, int version);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  // Sets a limit that only a run which outpaces the watch can reach. Files count too, since they may be on a tmpfs.
  void prepare(Bytes run_limit, Bytes files);

  // Moves the calling process in, and allocates nothing.
  void join() { lost_ = lost_ || write(members_.get(), "0", 1) != 1; }

  // For a process that must move itself in, and what follows if it cannot.
  int members() const { return members_.get(); }
  void give_up() { lost_ = true; }

  // Replaces it by an empty one, so that what a run has left charged to it cannot get a later run killed.
  void renew();

  bool is_lost() const { return lost_; }

  // Grows whenever the cgroup is at its own limit.
  std::uint64_t times_at_limit() const;
  // How many of its processes the kernel has killed for want of memory, at whichever limit.
  std::uint64_t oom_kills() const;

 private:
  bool open_files();

  int version_;
  std::string name_;
  Fd parent_;
  Fd folder_;
  Fd members_;
  Bytes limit_{UINT64_MAX};
  bool lost_ = false;
};

}  // namespace gavel
