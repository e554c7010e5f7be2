#pragma once

#include <cstdint>
#include <span>

namespace gavel::warm {

// Of this process. A run starts at 0.
std::int64_t cpu_microseconds();

// Tells the helper that the interpreter has started, and forks a run whenever it asks. Returns only in a run, which is
// confined by then, and has its streams and all of the interpreter's threads. It returns the run's own arguments, each
// with a NUL after it.
std::span<const char> serve();

}  // namespace gavel::warm
