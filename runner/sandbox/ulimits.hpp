#pragma once

#include <string>
#include <vector>

#include "runner/sandbox/run.hpp"

// The resource limits that gavel inherits, and passes on to every run. That on threads is in task_room.hpp.
namespace gavel {

// Raises each soft limit as far as a run could need, and its hard limit allows.
void raise_soft_limits();

// Those that are still lower than a run could need, each as "ulimit -s caps the stack at 8 MiB".
std::vector<std::string> low_ulimits();

// The one of them that fits how the run went, or the machine's own cap on reserved memory. Empty if none does.
std::string ulimit_at_fault(const Command& command, const Outcome& outcome);

}  // namespace gavel
