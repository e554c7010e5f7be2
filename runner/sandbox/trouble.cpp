#include "runner/sandbox/trouble.hpp"

#include <algorithm>
#include <csignal>

#include "runner/base/error.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/sandbox/task_room.hpp"
#include "runner/sandbox/ulimits.hpp"

namespace gavel {
namespace {

[[noreturn]] void blame_limit(const std::string& limit) {
  throw MachineTrouble("the program failed, perhaps only because " + limit + "; run gavel without that limit");
}

}  // namespace

void rule_out_trouble(const Command& command, Outcome& outcome) {
  // No shortage makes a program take too much. One can make it wait, or try again for ever.
  const Limit stop = outcome.stopped_by;
  if (stop != Limit::none && stop != Limit::wall && stop != Limit::cpu) return;
  if (outcome.disk_full) throw_disk_full();
  if (outcome.oom_kill && outcome.signal == SIGKILL) throw_out_of_memory();
  if (const std::string limit = ulimit_at_fault(command, outcome); !limit.empty()) blame_limit(limit);

  // The run's own tasks have ended, and left their room.
  const TaskRoom room = task_room();
  if (room.free >= kMostTasks) return;
  if (room.free <= outcome.tasks_started) blame_limit(room.limit);
  outcome.disturbed = true;
}

void require_room_for(Bytes size) {
  const fs::space_info disk = fs::space(work_folder());
  if (disk.capacity > 0 && (geteuid() == 0 ? disk.free : disk.available) < size.count) throw_disk_full();
  // Only writing shows a quota.
  try {
    write_file(TempFolder().path() / "probe", std::string(std::min(size, kib(64)).count, '.'));
  } catch (const JudgeError& error) {
    throw MachineTrouble(error.what());
  }
}

void throw_disk_full() {
  throw MachineTrouble("cannot work in " + work_folder().parent_path().string() +
                       ": the disk is full; make room, or set TMPDIR to another folder");
}

void throw_out_of_memory() {
  throw MachineTrouble(
      "the machine, or the cgroup that gavel runs in, ran out of memory and the kernel killed the program; free some, "
      "or lower --jobs");
}

}  // namespace gavel
