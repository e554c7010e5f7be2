#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

#include "runner/base/fd.hpp"
#include "runner/sandbox/helper/cgroup.hpp"
#include "runner/sandbox/helper/syscall_filter.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

// A run as the helper gets it.
struct Job {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::string folder;
  std::string writable;
  std::vector<std::string> own_proc_files;  // to add to the ruleset, which then serves this run alone
  Profile profile = Profile::submission;
  RunLimits limits;
  bool piped = false;
  Fd input;
  Fd output;
  // See TerminalEnds. Absent if the run has none.
  Fd keyboard;
  Fd terminal;
  Fd wait_log;
  // Each layer that is not in force is absent.
  Fd ruleset;
  RunFilter* filter = nullptr;
  Cgroup* cgroup = nullptr;
  // For a warm start.
  std::size_t script = 0;  // see Command
  std::string warm_library;
  std::string rules;  // what the ruleset allows
  Fd empty_file;
  int warm_socket = -1;  // for the interpreter itself, which gets it as warm::kSocket
};

struct Launched {
  pid_t pid = 0;  // also that of its process group
  Fd listener;    // for answer_call(), if the run is supervised
  // Landlock knows a file by its inode, and /proc makes a new one for a file that nobody holds.
  std::vector<Fd> own_proc_files;
};

// The seconds of CPU time at which the kernel ends a run, should the helper die.
unsigned long cpu_backstop(const RunLimits& limits);

// Starts the program, confined, with these descriptors as its stdin, stdout and stderr. Throws a JudgeError if any
// step fails: a program never runs with less confinement than was asked for, but for a cgroup that is lost.
Launched launch(const Job& job, const std::array<int, 3>& streams);

}  // namespace gavel
