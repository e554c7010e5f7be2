#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/units.hpp"

// One run: a plain request in, a plain outcome out.
namespace gavel {

enum class Profile {
  submission,  // may start threads, but no process
  tool,        // may start processes, which stay in its process group and end with it
};

// A run is stopped once it passes any of these.
struct RunLimits {
  Seconds cpu{};
  Seconds wall{};  // time spent waiting for a free processor does not count
  Bytes memory;    // resident
  Bytes output;    // stdout and stderr together
  Bytes disk;      // the size of the writable folder
  // More CPU time, only for a run that prints fast enough to pass the output limit within it. An endless flood of tiny
  // writes then ends at that limit on a slow machine as on a fast one.
  Seconds flood_time{};
  bool counts_stderr = true;  // towards `output`
  std::chrono::milliseconds sample_period{10};
};

// Borrowed descriptors: see terminal.hpp.
struct TerminalEnds {
  int keyboard = -1;  // the master side
  int program = -1;
  int log = -1;  // a file, which gets a protocol::Wait for each wait
};

struct Command {
  std::vector<std::string> arguments;  // the first is the program's path
  std::vector<std::string> environment;
  std::string folder;  // the working directory
  Profile profile = Profile::submission;
  RunLimits limits;
  // Files and folders; one that does not exist is skipped. A file in /proc/self/ is the program's own.
  std::vector<std::string> readable;
  std::string writable;                  // one folder, or none
  std::vector<std::string> named_pipes;  // which it may open, at either end
  // The place among the arguments of a script for CPython, which Box::screen() may fork. 0 for any other command.
  std::size_t script = 0;

  // Borrowed descriptors. Without an input the program reads nothing; without an output, stdout joins stderr.
  int input = -1;
  int output = -1;
  bool piped = false;  // its output is a pipe to another command, and what passes there is not counted
  // If it has a terminal, that is its stdin and stdout, and each line of the input is typed when it waits for one.
  std::optional<TerminalEnds> terminal;
};

enum class Limit { none, cpu, wall, memory, output, disk, tasks, cancelled };

// What is measured of a run.
struct Measurement {
  int exit_code = 0;
  int signal = 0;                  // that ended the program, or 0
  Limit stopped_by = Limit::none;  // why the sandbox ended it, if it did
  Seconds cpu{};
  Seconds wall{};
  Bytes memory;  // peak
  Bytes output;
  Bytes errors_size;                // the part of that on stderr
  bool allocation_refused = false;  // it asked for more than the memory limit at once, and the kernel said no
  bool process_refused = false;     // it tried to start one, which a submission may not
  Clock::time_point ended;          // before any other program could see its pipes close

  bool warm = false;  // it was forked, so its time and memory are upper bounds

  // The machine, meanwhile.
  bool machine_busy = false;  // the run had to wait for a processor or a disk, or no processor was idle
  bool disturbed = false;     // the run was paused, or other runs may have taken the threads that it needed
  bool disk_full = false;     // the one that holds its writable folder
  bool oom_kill = false;      // the kernel killed some process for want of memory, and not at this run's limit
  int tasks_started = 0;      // the run started no more threads and processes than this, itself included

  // The fork could be to blame for any bad end.
  bool needs_cold_start() const { return warm && (exit_code != 0 || signal != 0 || stopped_by != Limit::none); }
};

struct Outcome : Measurement {
  std::string errors;  // stderr; the middle of a long one is left out

  bool exited() const { return stopped_by == Limit::none && signal == 0; }
  bool exited_with(int code) const { return exited() && exit_code == code; }
};

// Commands that run at the same time, joined by pipes.
struct CommandGroup {
  // From one command's stdout to another's stdin, by their places in `commands`.
  struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
  };

  std::vector<Command> commands;
  std::vector<Link> pipes;
  // This command's pipes stay open after its end, so the others never learn of it.
  std::optional<std::size_t> held_open;
  // If set, it is told of all that passes through each pipe, on other threads. That makes the pipes slower.
  std::function<void(const Link&, std::string_view)> overhear;
  // Called when a command ends while others still run. If it returns a time, they are cancelled after that long.
  std::function<std::optional<Seconds>(std::size_t index, const Outcome& outcome)> on_end;
};

// The most threads and processes that one run may have at a time.
inline constexpr int kMostTasks = 1024;
inline constexpr int kMostOpenFiles = 512;

// A process that does nothing for this long, when it has something to do, was stopped or suspended.
inline constexpr Seconds kPause{0.25};

inline bool is_own_proc_file(const std::string& path) { return path.starts_with("/proc/self/"); }

}  // namespace gavel
