#include "runner/sandbox/ulimits.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "runner/base/files.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/kernel_files.hpp"

namespace gavel {
namespace {

bool says_any(const Outcome& outcome, std::initializer_list<const char*> words) {
  const std::string errors = to_lower(outcome.errors);
  return std::ranges::any_of(words, [&](const char* word) { return contains(errors, word); });
}

// A large local array overflows the stack without filling it, so any bad pointer might be one.
bool met_stack_cap(rlim_t cap, const Command& command, const Outcome& outcome) {
  return cap < command.limits.memory.count &&
         (outcome.signal == SIGSEGV || says_any(outcome, {"stack overflow", "overflowed its stack", "segmentation"}));
}

bool was_refused_memory(const Outcome& outcome) {
  return outcome.allocation_refused ||
         says_any(outcome, {"out of memory", "outofmemory", "memoryerror", "memory exhausted", "insufficient memory",
                            "allocate memory", "bad_alloc", "allocation of", "allocation failed", "map segment",
                            "not reserve", "failed to reserve", "new thread", "native thread", "os thread",
                            "temporarily unavailable", "runtime error 203"});
}

// Runtimes reserve far more than they use, so no cap is known to be enough. Below the memory limit and some room for
// the program's code, even one that quietly gives up may have been refused.
bool met_memory_cap(rlim_t cap, const Command& command, const Outcome& outcome) {
  const bool too_low = command.profile == Profile::submission && Bytes{cap} < command.limits.memory + mib(64);
  return too_low || outcome.signal == SIGSEGV || was_refused_memory(outcome);
}

bool met_commit_limit(const Command& command, const Outcome& outcome) {
  if (!overcommit_is_strict()) return false;
  const std::string memory = read_kernel_file("/proc/meminfo");
  const Bytes wanted = kib(number_after(memory, "Committed_AS:")) + command.limits.memory;
  const bool too_low = command.profile == Profile::submission && kib(number_after(memory, "CommitLimit:")) < wanted;
  return too_low || was_refused_memory(outcome);
}

bool met_file_cap(rlim_t cap, const Command& command, const Outcome& outcome) {
  if (command.writable.empty() || cap > command.limits.disk.count) return false;
  if (outcome.signal == SIGXFSZ || says_any(outcome, {"file too large", "file size limit"})) return true;
  return std::ranges::count(sizes_beneath(command.writable), Bytes{cap}) > 0;
}

// The kernel counts this limit in whole ticks, which on a busy machine run well ahead of the measured time.
bool met_cpu_cap(rlim_t cap, const Command& command, const Outcome& outcome) {
  const Seconds most(cap);
  const bool killed = outcome.signal == SIGKILL || says_any(outcome, {"killed"});
  return outcome.stopped_by == Limit::none && killed && most <= 2 * command.limits.cpu && outcome.cpu > most / 2;
}

bool met_descriptor_cap(rlim_t /*cap*/, const Command& /*command*/, const Outcome& outcome) {
  return says_any(outcome, {"too many open files", "error 24"});
}

bool met_signal_cap(rlim_t /*cap*/, const Command& /*command*/, const Outcome& outcome) {
  return !outcome.exited_with(0) && says_any(outcome, {"timer", "temporarily unavailable"});
}

struct Ulimit {
  enum class Unit { bytes, seconds, count };

  __rlimit_resource resource;
  char flag;
  const char* subject;
  Unit unit;
  rlim_t enough;
  bool (*was_met)(rlim_t cap, const Command&, const Outcome&);

  rlim_t cap() const {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_max;
  }

  std::string describe() const {
    const std::string figure = unit == Unit::bytes ? to_text(Bytes{cap()}) : std::to_string(cap());
    return fmt::format("ulimit -{} caps {} at {}{}", flag, subject, figure, unit == Unit::seconds ? " s" : "");
  }
};

// The others limit only what the sandbox refuses anyway, or are ignored by Linux.
constexpr std::array kUlimits{
    Ulimit{RLIMIT_STACK, 's', "the stack", Ulimit::Unit::bytes, RLIM_INFINITY, met_stack_cap},
    Ulimit{RLIMIT_AS, 'v', "the address space", Ulimit::Unit::bytes, RLIM_INFINITY, met_memory_cap},
    Ulimit{RLIMIT_DATA, 'd', "the heap", Ulimit::Unit::bytes, RLIM_INFINITY, met_memory_cap},
    Ulimit{RLIMIT_FSIZE, 'f', "a file", Ulimit::Unit::bytes, RLIM_INFINITY, met_file_cap},
    Ulimit{RLIMIT_CPU, 't', "CPU time", Ulimit::Unit::seconds, RLIM_INFINITY, met_cpu_cap},
    Ulimit{RLIMIT_NOFILE, 'n', "open files", Ulimit::Unit::count, kMostOpenFiles, met_descriptor_cap},
    Ulimit{RLIMIT_SIGPENDING, 'i', "pending signals", Ulimit::Unit::count, 64, met_signal_cap},
};

}  // namespace

void raise_soft_limits() {
  // The stack is raised for each run. Many boxes need more descriptors than the customary soft limit, but some
  // programs close every number up to it.
  for (const auto resource :
       {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_CPU, RLIMIT_NOFILE, RLIMIT_SIGPENDING, RLIMIT_NPROC}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0) continue;
    const rlim_t wanted = resource == RLIMIT_NOFILE ? 16384 : RLIM_INFINITY;
    limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, wanted));
    setrlimit(resource, &limit);
  }
}

std::vector<std::string> low_ulimits() {
  std::vector<std::string> low;
  for (const Ulimit& limit : kUlimits) {
    if (limit.cap() < limit.enough) low.push_back(limit.describe());
  }
  return low;
}

std::string ulimit_at_fault(const Command& command, const Outcome& outcome) {
  for (const Ulimit& limit : kUlimits) {
    const rlim_t cap = limit.cap();
    if (cap < limit.enough && limit.was_met(cap, command, outcome)) return limit.describe();
  }
  return met_commit_limit(command, outcome) ? "vm.overcommit_memory is 2" : "";
}

}  // namespace gavel
