#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <vector>

#include "runner/sandbox/run.hpp"

// The seccomp filter comes in two parts, because loading one costs time in proportion to its length. The long list of
// allowed calls is loaded once, into the helper, and every run inherits it. A short second filter then takes away from
// each run what only the helper may do. docs/sandbox.md gives the reason for each refusal.
namespace gavel {

// Throws a JudgeError if the kernel has no seccomp.
void load_allowed_calls();

// Whether a filter can hand calls to the helper. It cannot if a container runtime already supervises this process.
bool can_supervise();

class RunFilter {
 public:
  // Without supervision, the calls that the helper would examine are refused, and mappings go unwatched.
  RunFilter(Profile profile, bool supervised);

  // Loads the filter into the calling process, and allocates nothing. Returns a descriptor from which the helper
  // receives calls if supervised, else 0; or -1 on failure.
  int load(pid_t self);

  // The same, for a process that loads it by itself.
  const std::vector<sock_filter>& program_for(pid_t self);
  unsigned flags() const;

  bool supervised() const { return supervised_; }

 private:
  std::vector<sock_filter> program_;
  std::vector<std::size_t> own_pid_slots_;
  bool supervised_;
};

}  // namespace gavel
