#pragma once

#include <unistd.h>

#include <span>

namespace gavel::warm {

// Before a script has run, the helper answers an exit by starting it cold.
inline void require(bool holds) {
  if (!holds) _exit(1);
}

// Tells the helper that the interpreter has started, and forks a run whenever it asks. Returns only in a run, which is
// confined by then, and has its streams. It returns the run's own arguments, each with a NUL after it.
std::span<const char> serve();

}  // namespace gavel::warm
