#pragma once

#include <sys/types.h>

// A fork copies one thread. These give the copy all the others as well, each at the place where it stood.
namespace gavel::warm {

int count_threads();

// Stops every other thread for good, and notes where it stood. Since they may hold locks, the caller may from then on
// only make system calls, until it is a copy that has resumed them.
void park_other_threads();

// Returns 0 in the copy, whose parent is this process's parent.
pid_t fork_sibling();

// For the copy to call.
void resume_other_threads();

}  // namespace gavel::warm
