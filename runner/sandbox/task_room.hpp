#pragma once

#include <string>

namespace gavel {

// How many more threads and processes this user can start, under ulimit -u and the cgroups above gavel.
struct TaskRoom {
  int free = 0;       // kMostTasks if that many or more
  std::string limit;  // the tightest, in words
};

// It counts, and starts nothing: trying would take the room from runs that need it.
TaskRoom task_room();

}  // namespace gavel
