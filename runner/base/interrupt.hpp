#pragma once

#include <optional>
#include <span>

// Ctrl-C becomes an exception in every thread that waits for a program or reads a file, so destructors do the cleaning
// up. If the process is still there after most of a second, it exits where it stands: the helpers then end their runs,
// and the next gavel sweeps up the work folder and the drafts. A destructor or a thread must not let it escape.
namespace gavel {

// Not a std::exception: code that turns failures into verdicts must not catch it.
struct Interrupted {
  int signal = 0;
};

// Handles SIGINT, SIGTERM and SIGHUP from now on. The same signal a second time ends the process at once.
void catch_interrupts();

void throw_if_interrupted();

// Waits until the descriptor can be read. Returns false if `milliseconds` pass first (-1: no limit).
bool wait_readable(int descriptor, int milliseconds = -1);

// The same for any of several. Returns which, by its place among them.
std::optional<std::size_t> wait_readable_any(std::span<const int> descriptors, int milliseconds = -1);

}  // namespace gavel
