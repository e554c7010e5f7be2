#pragma once

#include <sys/types.h>

#include <string>

namespace gavel {

struct NamespaceFork {
  pid_t child = -1;     // as from fork(): 0 in the child, -1 if there is none
  std::string why_not;  // if there is none
};

// Forks a child that is process 1 of new namespaces. It has no network, sees only its own descendants in /proc, and
// finds every file read-only except beneath `writable`. When it ends, the kernel kills all that it started.
NamespaceFork fork_into_namespaces(const std::string& writable);

// Gives up all capabilities, and the means to gain any by executing a program.
void drop_privileges();

}  // namespace gavel
